// Writes a post, a community post or a reply.

import { post } from "../api/client.js";
import { h } from "../lib/dom.js";
import { form } from "./form.js";
import { imagePicker } from "./image-picker.js";

/** `place` is `{ community }`, `{ parent_id }` or nothing. `onPosted` is given the new post. */
export function composer({ prompt, place = {}, onPosted }) {
  const picker = imagePicker();
  let attempt;

  async function submit({ title, text }) {
    const body = { ...place, title, text, media_ids: await picker.uploaded() };
    // Sending the same thing again, after an answer was lost, must not post it twice.
    const sent = JSON.stringify(body);
    if (attempt?.sent !== sent) attempt = { sent, key: crypto.randomUUID() };
    const created = await post("/v1/posts", body, { "Idempotency-Key": attempt.key });
    attempt = null;
    element.reset();
    picker.clear();
    onPosted(created);
  }

  function onkeydown({ key, ctrlKey, metaKey }) {
    if (key === "Enter" && (ctrlKey || metaKey)) element.requestSubmit();
  }

  const labelled = (label) => ({ placeholder: label, "aria-label": label, dir: "auto" });
  const send = h("button.button.primary", place.parent_id ? "Reply" : "Post");
  const element = form(
    "card.composer",
    submit,
    place.community && h("input.title", { name: "title", required: "", ...labelled("Title") }),
    h("textarea", { name: "text", rows: 2, onkeydown, ...labelled(prompt) }),
    picker.preview,
    h("footer", picker.button, send),
  );
  return element;
}
