// A tree of comments. One read brings several levels, and the rest load on request.

import * as session from "../api/session.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { path, toPost } from "../lib/links.js";
import { composer } from "./composer.js";
import { pagedList } from "./list.js";
import { avatar } from "./person.js";
import { byline, content } from "./post.js";
import { reactions } from "./reactions.js";

const DEPTH = 4;

export function commentList(parentId, sort, { first, whenEmpty } = {}) {
  return pagedList({
    url: path`/v1/posts/${parentId}/comments`,
    query: { sort, depth: DEPTH },
    draw: (each) => comment(each, sort),
    more: "More replies",
    first,
    whenEmpty,
  });
}

export function comment(post, sort) {
  const replies = h("div.replies", repliesTo(post, sort));
  if (!post.author) return h("div.comment", h("p.muted", "This comment is gone."), replies);
  const reply = session.user() && !post.locked && replyButton(post, sort, replies);
  return h(
    "div.comment",
    h(
      "article.post",
      avatar(post.author),
      h("div.body", byline(post), content(post), h("footer", reactions(post).vote, reply)),
    ),
    replies,
  );
}

function repliesTo({ id, replies, counts }, sort) {
  if (replies) return commentList(id, sort, { first: replies });
  // Deeper levels get a page of their own, where there is room to indent them.
  return counts.comments > 0 && h("a", { href: toPost(id) }, "Continue this thread");
}

function replyButton(post, sort, replies) {
  const button = h("button.action", { onclick: toggle, "aria-expanded": false });
  button.append(icon("reply"), "Reply");
  let box;

  function toggle() {
    box ??= composer({ prompt: "Your reply", place: { parent_id: post.id }, onPosted });
    box.isConnected ? box.remove() : replies.prepend(box);
    button.ariaExpanded = box.isConnected;
    (box.isConnected ? box.elements.text : button).focus();
  }

  function onPosted(created) {
    toggle();
    replies.prepend(comment(created, sort));
  }

  return button;
}
