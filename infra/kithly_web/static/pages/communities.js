// Every community, the largest first.

import { communityCard } from "../parts/community.js";
import { pagedList } from "../parts/list.js";
import { page } from "../parts/page.js";
import { empty } from "../parts/states.js";

export function communitiesPage() {
  const whenEmpty = empty("No communities yet", "POST /v1/communities makes one.");
  const draw = (community) => communityCard(community);
  return page("Communities", pagedList({ url: "/v1/communities", draw, whenEmpty }));
}
