// The user's notifications. New ones join the top as they happen, and showing them reads them.

import * as live from "../api/live.js";
import { pagedList } from "../parts/list.js";
import { notificationRow } from "../parts/notification.js";
import { page } from "../parts/page.js";
import { empty } from "../parts/states.js";
import { toastProblem } from "../parts/toast.js";

export function notificationsPage() {
  const rows = new Map();

  function draw(notification) {
    const [key, row] = [live.itemKey(notification), notificationRow(notification)];
    rows.get(key)?.remove();
    rows.set(key, row);
    return row;
  }

  function markRead(newest) {
    if (newest && !newest.read && list.isConnected) live.markRead(newest.id).catch(toastProblem);
  }

  function arrive({ detail }) {
    if (!list.isConnected) return live.events.removeEventListener("notification", arrive);
    list.prepend(draw(detail));
    markRead(detail);
  }

  const list = pagedList({
    url: "/v1/notifications",
    draw,
    onPage: ({ items }) => markRead(items[0]),
    whenEmpty: empty("All quiet", "Likes, replies and new followers show here as they happen."),
  });
  live.events.addEventListener("notification", arrive);
  return page("Notifications", list);
}
