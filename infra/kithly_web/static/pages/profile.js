// A user: who they are, how the reader is connected to them, and their posts.

import { get } from "../api/client.js";
import * as session from "../api/session.js";
import { h } from "../lib/dom.js";
import { number, plural } from "../lib/format.js";
import { path } from "../lib/links.js";
import { connection } from "../parts/connection.js";
import { followButton } from "../parts/follow.js";
import { page, tabs } from "../parts/page.js";
import { avatar, handle, nameOf } from "../parts/person.js";
import { postList } from "../parts/post.js";
import { empty, loaded } from "../parts/states.js";

export function profilePage(reference) {
  return page("Profile", loaded(async () => profile(await load(reference))));
}

async function load(reference) {
  const user = await get(path`/v1/users/${reference}`);
  if (!session.user() || session.user().id === user.id) return user;
  return { ...user, relationship: await get(path`/v1/users/${user.id}/relationship`) };
}

function profile(user) {
  const chain = user.relationship && h("div.slot", connection(user));
  const advice = user.private ? "This account is private." : `@${user.username} has posted none.`;
  const posts = (kind) => () =>
    postList(path`/v1/users/${user.id}/posts`, { kind }, empty("No posts to show", advice));
  return [
    card(user, followButton(user, () => chain.replaceChildren(connection(user)))),
    chain,
    tabs({ Posts: posts("posts"), Threads: posts("community"), Replies: posts("comments") }),
  ];
}

function card(user, action) {
  const { followers, following, posts } = user.counts;
  const followsYou = user.relationship?.followed_by && h("span.mark", "Follows you");
  return h(
    "section.card.profile",
    h("header", avatar(user), action),
    h("h2", { dir: "auto" }, nameOf(user)),
    h("p.byline", handle(user), followsYou),
    user.bio && h("p.text", { dir: "auto" }, user.bio),
    h(
      "p.figures",
      h("span", plural(followers, "follower")),
      h("span", `${number(following)} following`),
      h("span", plural(posts, "post")),
    ),
  );
}
