// A user, in small.

import { h } from "../lib/dom.js";
import { toUser } from "../lib/links.js";

export const nameOf = (user) => user.display_name || user.username;

export const nameLink = (user) => h("a.name", { href: toUser(user), dir: "auto" }, nameOf(user));

export const handle = (user) => h("span.handle", `@${user.username}`);

/** The initial lies under the picture, and shows where there is none or its link has expired. */
export function avatar(user) {
  const onerror = ({ target }) => target.remove();
  const picture = user.avatar_url && h("img", { src: user.avatar_url, alt: "", onerror });
  const element = h("span.avatar", { "aria-hidden": true }, [...nameOf(user)][0], picture);
  const hue = [...user.id].reduce((sum, each) => (31 * sum + each.charCodeAt()) % 360, 0);
  element.style.setProperty("--hue", hue);
  return element;
}

export function personRow(user, action) {
  return h("div.person", avatar(user), h("div.names", nameLink(user), handle(user)), action);
}
