// The home feed, the whole site's, and a hashtag's.

import { h } from "../lib/dom.js";
import { composer } from "../parts/composer.js";
import { page, tabs } from "../parts/page.js";
import { postCard, postList } from "../parts/post.js";
import { empty } from "../parts/states.js";

export function homePage() {
  let shown;
  const feed = (url) => () => {
    const explore = h("a.button.primary", { href: "#/explore" }, "Explore");
    const whenEmpty = empty("Your feed is empty", "Follow someone, or write a post.", explore);
    return (shown = postList(url, {}, whenEmpty));
  };
  return page(
    "Home",
    composer({ prompt: "What is new?", onPosted: (post) => shown.prepend(postCard(post)) }),
    tabs({ Latest: feed("/v1/feeds/home"), Top: feed("/v1/feeds/home/top") }),
  );
}

export function explorePage() {
  const feed = (url, query) => () =>
    postList(url, query, empty("Nothing here yet", "Everyone's public posts show here."));
  return page(
    "Explore",
    tabs({
      Hot: feed("/v1/feeds/top"),
      Latest: feed("/v1/feeds/latest"),
      "Top this week": feed("/v1/feeds/top", { sort: "top", window: "week" }),
    }),
  );
}

export function hashtagPage(tag) {
  const whenEmpty = empty("Nothing here yet", "No public post has this hashtag.");
  return page(`#${tag}`, postList("/v1/feeds/hashtag", { tag }, whenEmpty));
}
