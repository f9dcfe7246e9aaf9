// Who to follow, and what is trending.

import { get } from "../api/client.js";
import * as session from "../api/session.js";
import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { toHashtag } from "../lib/links.js";
import { followButton } from "./follow.js";
import { personRow } from "./person.js";
import { loaded } from "./states.js";

export function discover() {
  return h(
    "div.stack",
    session.user() && panel("Who to follow", "/v1/me/suggestions/users", suggestion),
    panel("Trending", "/v1/trends/hashtags", trend),
    h("p.footnote", "Everything here comes from the ", h("a", { href: "/docs" }, "public API"), "."),
  );
}

function panel(heading, url, draw) {
  return loaded(async () => {
    const { items } = await get(url, { limit: 4 });
    return items.length > 0 && h("section.card.stack", h("h2", heading), items.map(draw));
  });
}

const suggestion = ({ user }) => personRow(user, followButton(user));

function trend({ tag, posts }) {
  const count = h("span.muted", plural(posts, "account"));
  return h("a.trend", { href: toHashtag(tag) }, h("bdi", `#${tag}`), count);
}
