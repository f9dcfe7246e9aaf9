// A list from the API, a page at a time. Each page costs a read, so the user asks for it.

import { get } from "../api/client.js";
import { h } from "../lib/dom.js";
import { loaded } from "./states.js";

/** `first` is a page that is already at hand. `onPage` sees each one that is fetched. */
export function pagedList({ url, query, draw, whenEmpty, first, onPage, more = "Show more" }) {
  const list = h("div.list");

  async function fetchPage(cursor) {
    const page = await get(url, { ...query, cursor });
    onPage?.(page);
    return drawPage(page, !cursor);
  }

  function drawPage({ items, next_cursor }, isFirst) {
    // A page can be empty before the end: only a null cursor says that there is no more.
    if (next_cursor) return [...items.map(draw), moreButton(next_cursor)];
    if (isFirst && !items.length) return whenEmpty ? [h("div.when-empty", whenEmpty)] : [];
    return items.map(draw);
  }

  function moreButton(cursor) {
    function onclick() {
      const next = loaded(() => fetchPage(cursor));
      next.tabIndex = -1;
      button.replaceWith(next);
      next.focus({ preventScroll: true });
    }
    const button = h("button.button.more", { onclick }, more);
    return button;
  }

  list.append(...(first ? drawPage(first, true) : [loaded(fetchPage)]));
  return list;
}
