// A post or a comment, and the replies under it.

import { get } from "../api/client.js";
import * as session from "../api/session.js";
import { h } from "../lib/dom.js";
import { path, toPost } from "../lib/links.js";
import { comment, commentList } from "../parts/comments.js";
import { composer } from "../parts/composer.js";
import { page, tabs } from "../parts/page.js";
import { postCard } from "../parts/post.js";
import { empty, loaded } from "../parts/states.js";

export function threadPage(id) {
  return page("Thread", loaded(async () => thread(await get(path`/v1/posts/${id}`))));
}

function thread(post) {
  let shown;
  const sorted = (sort) => () => {
    const whenEmpty = empty("No replies yet", "The first one will show here.");
    shown = commentList(post.id, sort, { whenEmpty });
    return h("div.card.comments", shown);
  };
  const box = composer({
    prompt: "Add a reply",
    place: { parent_id: post.id },
    onPosted: (created) => shown.prepend(comment(created)),
  });
  return [
    post.parent_id && h("a", { href: toPost(post.root_id) }, "← The whole thread"),
    postCard(post),
    session.user() && !post.locked && box,
    tabs({ Best: sorted("best"), New: sorted("new"), Controversial: sorted("controversial") }),
  ];
}
