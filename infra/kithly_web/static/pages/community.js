// One community, and its threads.

import { get } from "../api/client.js";
import { path, toPost } from "../lib/links.js";
import { communityCard } from "../parts/community.js";
import { composer } from "../parts/composer.js";
import { page, tabs } from "../parts/page.js";
import { postList } from "../parts/post.js";
import { empty, loaded } from "../parts/states.js";

const MAY_POST = ["member", "moderator", "owner"];

export function communityPage(name) {
  return page("Community", loaded(async () => board(await get(path`/v1/communities/${name}`))));
}

function board(community) {
  const box = composer({
    prompt: "Start a thread",
    place: { community: community.name },
    onPosted: (post) => location.assign(toPost(post.id)),
  });
  const offerBox = ({ role }) => (box.hidden = !MAY_POST.includes(role));
  offerBox(community.viewer);
  const url = path`/v1/communities/${community.name}/posts`;
  const threads = (query) => () =>
    postList(url, query, empty("No threads yet", "Any member can start one."));
  return [
    communityCard(community, offerBox),
    box,
    tabs({
      Hot: threads({ sort: "hot" }),
      New: threads({ sort: "new" }),
      Top: threads({ sort: "top", window: "all" }),
    }),
  ];
}
