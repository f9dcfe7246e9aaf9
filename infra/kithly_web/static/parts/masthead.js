// The logo, the main navigation, and who is signed in.

import { signOut } from "../api/accounts.js";
import * as session from "../api/session.js";
import { h, oneAtATime } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { toUser } from "../lib/links.js";
import { personRow } from "./person.js";
import { toastProblem } from "./toast.js";

export function masthead() {
  const user = session.user();
  return [
    h("a.brand", { href: "#/" }, h("img", { src: "/_web/logo.svg", alt: "" }), "Kithly"),
    h(
      "nav",
      { "aria-label": "Main" },
      link("#/", "home", user ? "Home" : "Sign in"),
      link("#/explore", "explore", "Explore"),
      link("#/communities", "communities", "Communities"),
      user && link("#/notifications", "bell", "Notifications", h("span.badge")),
      user && link(toUser(user), "person", "Profile"),
    ),
    h("div.account", user && personRow(user, signOutButton())),
  ];
}

export function markCurrentPage(header) {
  const here = `${location.hash || "#/"}/`;
  for (const each of header.querySelectorAll("nav a")) {
    each.ariaCurrent = here.startsWith(`${each.hash}/`) ? "page" : null;
  }
}

export function showUnread(header, count) {
  header.querySelector(".badge")?.replaceChildren(count ? String(Math.min(count, 99)) : "");
}

function link(href, iconName, label, badge) {
  return h("a", { href }, icon(iconName), h("span.label", label), badge);
}

function signOutButton() {
  const onclick = oneAtATime(() => signOut().catch(toastProblem));
  return h("button.action", { onclick, "aria-label": "Sign out", title: "Sign out" }, icon("leave"));
}
