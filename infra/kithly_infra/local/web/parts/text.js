// A post's text, with its links, hashtags and mentions made clickable.

import { h } from "../lib/dom.js";
import { toHashtag, toPost, toUserById } from "../lib/links.js";

const LINKABLE = /(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)]|[#＃][\p{L}\p{M}\p{N}_\u200c\u200d]+|@\w+)/u;

export function postText(post) {
  if (!post.text) return null;
  const pieces = post.text.split(LINKABLE).map((piece, at) => (at % 2 ? link(piece, post) : piece));
  const rest = post.truncated && ["… ", h("a", { href: toPost(post.id) }, "Read on")];
  return h("p.text", { dir: "auto" }, pieces, rest);
}

/** The server has said which hashtags and mentions are real. */
function link(piece, { hashtags, mentions }) {
  if (piece.startsWith("http")) return h("a", { href: piece, rel: "nofollow ugc" }, piece);
  const name = piece.slice(1);
  const isName = (other) => other.toLowerCase() === name.toLowerCase();
  if (piece.startsWith("@")) {
    const user = mentions.find(({ username }) => isName(username));
    return user ? h("a", { href: toUserById(user.id) }, piece) : piece;
  }
  return hashtags.some(isName) ? h("a", { href: toHashtag(name) }, piece) : piece;
}
