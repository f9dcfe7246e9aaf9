// A community, in brief.

import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { toCommunity } from "../lib/links.js";
import { joinButton } from "./follow.js";

export function communityCard(community, onMembershipChange) {
  const { name, description, counts } = community;
  return h(
    "section.card.community",
    h(
      "header",
      h("h2.title", h("a", { href: toCommunity(name) }, name)),
      joinButton(community, onMembershipChange),
    ),
    description && h("p.text", { dir: "auto" }, description),
    h(
      "p.figures",
      h("span", plural(counts.members, "member")),
      h("span", plural(counts.posts, "thread")),
      community.private && h("span.mark", "Private"),
    ),
  );
}
