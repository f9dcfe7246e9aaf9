// Forms that submit once at a time, and say what went wrong without losing what was typed.

import { h, oneAtATime } from "../lib/dom.js";
import { explain } from "./states.js";

/** `submit` is given the fields by name. */
export function form(classes, submit, ...content) {
  const error = h("p.error", { role: "alert" });
  const onsubmit = oneAtATime(async ({ target }) => {
    error.textContent = "";
    try {
      await submit(Object.fromEntries(new FormData(target)));
    } catch (problem) {
      error.textContent = explain(problem);
    }
  });
  return h(`form.${classes}`, { onsubmit }, ...content, error);
}

export function field(label, attributes) {
  return h("label.field", label, h("input", { required: "", ...attributes }));
}
