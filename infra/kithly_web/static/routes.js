// Which page each address shows. Addresses are fragments, so the server needs no routes for them.

import * as session from "./api/session.js";
import { communitiesPage } from "./pages/communities.js";
import { communityPage } from "./pages/community.js";
import { explorePage, hashtagPage, homePage } from "./pages/feeds.js";
import { notificationsPage } from "./pages/notifications.js";
import { profilePage } from "./pages/profile.js";
import { signInPage } from "./pages/sign-in.js";
import { threadPage } from "./pages/thread.js";
import { page } from "./parts/page.js";
import { empty } from "./parts/states.js";

const signedIn = (show) => () => (session.user() ? show() : signInPage());

const PAGES = new Map([
  ["", signedIn(homePage)],
  ["notifications", signedIn(notificationsPage)],
  ["explore", explorePage],
  ["communities", (name) => (name ? communityPage(name) : communitiesPage())],
  ["hashtags", hashtagPage],
  ["posts", threadPage],
  ["users", profilePage],
]);

export function currentPage() {
  const [, section = "", name = ""] = location.hash.split("/");
  try {
    return (PAGES.get(section) ?? notFound)(decodeURIComponent(name));
  } catch (error) {
    if (error instanceof URIError) return notFound();
    throw error;
  }
}

function notFound() {
  return page("Not found", empty("There is no such page", "Check the address."));
}
