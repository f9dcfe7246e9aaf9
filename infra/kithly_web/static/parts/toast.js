// Short messages that come and go, and that screen readers announce.

import { h } from "../lib/dom.js";
import { explain } from "./states.js";

const SHOWN_MS = 7000;
const MOST_AT_ONCE = 3;

export function toast(...content) {
  const toasts = document.getElementById("toasts");
  const message = toasts.appendChild(h("div.toast", ...content));
  if (toasts.childElementCount > MOST_AT_ONCE) toasts.firstElementChild.remove();
  setTimeout(() => message.remove(), SHOWN_MS);
}

export const toastProblem = (problem) => toast(explain(problem));
