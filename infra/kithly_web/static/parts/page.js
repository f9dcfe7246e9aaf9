// The frame of a page, and tabs within one.

import { h } from "../lib/dom.js";

export function page(title, ...content) {
  document.title = `${title} · Kithly`;
  return h("div.stack", h("h1", title), ...content);
}

/** `views` maps each label to a function that draws it. Only the chosen one is loaded. */
export function tabs(views) {
  const panel = h("div");
  const buttons = Object.keys(views).map((label) =>
    h("button", { onclick: () => choose(label) }, label),
  );
  function choose(label) {
    for (const button of buttons) button.ariaPressed = button.textContent === label;
    panel.replaceChildren(views[label]());
  }
  choose(Object.keys(views)[0]);
  return h("div.stack", h("div.tabs", { role: "group", "aria-label": "View" }, buttons), panel);
}
