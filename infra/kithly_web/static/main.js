// Starts the client, and draws it again when the address or the user changes.

import { signInWithLink } from "./api/accounts.js";
import * as live from "./api/live.js";
import * as session from "./api/session.js";
import { discover } from "./parts/discover.js";
import { markCurrentPage, masthead, showUnread } from "./parts/masthead.js";
import { toastNotification } from "./parts/notification.js";
import { toast, toastProblem } from "./parts/toast.js";
import { currentPage } from "./routes.js";

const [header, main, aside, skip] = ["masthead", "page", "discover", "skip"].map((id) =>
  document.getElementById(id),
);
const roomForAside = matchMedia("(min-width: 1100px)");

function drawPage() {
  main.replaceChildren(currentPage());
  markCurrentPage(header);
  scrollTo(0, 0);
}

function drawAside() {
  if (roomForAside.matches && !aside.hasChildNodes()) aside.append(discover());
}

function drawAll() {
  header.replaceChildren(...masthead());
  aside.replaceChildren();
  drawPage();
  drawAside();
  live.restart();
}

/** The server's banner links to `#access_token=…`, which must not stay in the history. */
async function followSignInLink() {
  const tokens = new URLSearchParams(location.hash.slice(1));
  if (!tokens.has("access_token")) return;
  history.replaceState(null, "", "/");
  await signInWithLink(Object.fromEntries(tokens)).catch(toastProblem);
}

await followSignInLink();
drawAll();

addEventListener("hashchange", async () => {
  await followSignInLink();
  drawPage();
  main.focus({ preventScroll: true });
});
skip.addEventListener("click", () => main.focus());
roomForAside.addEventListener("change", drawAside);
session.events.addEventListener("user", drawAll);
session.events.addEventListener("expired", () => toast("Your session has ended. Sign in again."));
live.events.addEventListener("unread", ({ detail }) => showUnread(header, detail));
live.events.addEventListener("notification", ({ detail }) => toastNotification(detail));
