// Chooses an image for a post, previews it, and takes its description.

import { upload } from "../api/uploads.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

const TYPES = "image/jpeg,image/png,image/webp,image/gif,image/heic,image/avif";

export function imagePicker() {
  const input = h("input", { type: "file", accept: TYPES, hidden: "", onchange: show });
  const add = h("button.action", { type: "button", onclick: () => input.click() });
  add.append(icon("image"), "Add an image");
  const thumbnail = h("img", { alt: "" });
  const label = "Describe the image";
  const alt = h("input", { placeholder: label, "aria-label": label, oninput: () => (ids = null) });
  const discard = h("button.action", { type: "button", "aria-label": "Remove the image" });
  discard.append(icon("close"));
  discard.addEventListener("click", () => (clear(), add.focus()));
  const preview = h("div.preview", { hidden: "" }, thumbnail, alt, discard);
  let ids = null;

  function show() {
    const [file] = input.files;
    URL.revokeObjectURL(thumbnail.src);
    if (file) thumbnail.src = URL.createObjectURL(file);
    preview.hidden = !file;
    ids = null;
  }

  function clear() {
    input.value = alt.value = "";
    show();
  }

  /** The media ids. If the post is then refused, the next try does not upload again. */
  async function uploaded() {
    const [file] = input.files;
    return file ? (ids ??= [await upload(file, alt.value || null)]) : [];
  }

  return { button: h("span", add, input), preview, uploaded, clear };
}
