// A post, and lists of them.

import { h } from "../lib/dom.js";
import { age, number } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { toCommunity, toPost } from "../lib/links.js";
import { pagedList } from "./list.js";
import { avatar, handle, nameLink } from "./person.js";
import { reactions } from "./reactions.js";
import { postText } from "./text.js";

export const postList = (url, query, whenEmpty) =>
  pagedList({ url, query, whenEmpty, draw: postCard });

export function postCard(post) {
  if (!post.author) return h("article.card.muted", "This post is not available.");
  const { vote, repost } = reactions(post);
  const reposter = post.reposted_by;
  return h(
    "article.card.post",
    reposter && h("p.context", icon("repost"), nameLink(reposter), "reposted"),
    avatar(post.author),
    h(
      "div.body",
      byline(post, post.community ? communityLink(post.community) : handle(post.author)),
      content(post),
      h("footer", vote, repliesLink(post), post.visibility === "public" && repost),
    ),
  );
}

export function byline(post, detail) {
  const marks = [
    post.pinned && "Pinned",
    post.locked && "Locked",
    post.removed && "Removed",
    post.edited_at && "Edited",
    post.visibility !== "public" && (post.visibility === "only_me" ? "Only you" : `For ${post.visibility}`),
  ];
  return h(
    "header.byline",
    nameLink(post.author),
    detail,
    h("a.when", { href: toPost(post.id) }, timeAgo(post.created_at)),
    marks.map((mark) => mark && h("span.mark", mark)),
  );
}

export function content(post) {
  return [
    post.title && h("h2.title", { dir: "auto" }, h("a", { href: toPost(post.id) }, post.title)),
    postText(post),
    post.media.length > 0 && h("div.gallery", post.media.map(attachment)),
    post.quote && quotation(post.quote),
  ];
}

export function timeAgo(datetime) {
  const time = new Date(datetime);
  return h("time", { datetime, title: time.toLocaleString() }, age(time));
}

function attachment({ kind, url, thumbnail_url, alt, width, height }) {
  if (kind === "video") {
    const player = { controls: "", preload: "none", "aria-label": alt };
    return h("video", { ...player, src: url, poster: thumbnail_url, width, height });
  }
  return h("img", { loading: "lazy", src: url, alt: alt || "An undescribed image", width, height });
}

const quotation = (post) => h("blockquote.body", byline(post, handle(post.author)), content(post));

const communityLink = (name) => h("a.place", { href: toCommunity(name) }, `in ${name}`);

function repliesLink({ id, counts }) {
  const total = h("span.count", counts.comments ? number(counts.comments) : "");
  const label = h("span.unseen", "Replies");
  return h("a.action", { href: toPost(id), title: "Replies" }, icon("reply"), label, total);
}
