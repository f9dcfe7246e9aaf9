"""Finding communities: the largest first, or by the start of a name."""

from collections.abc import Iterable, Iterator
from itertools import islice

from kithly import store
from kithly.communities import views
from kithly.communities.items import Community, CommunityName
from kithly.http.paging import Page
from kithly.http.request import Viewer
from kithly.http.served import Served
from kithly.scene import Scene
from kithly.store import boards, names

MAX_LISTED = 500

_BY_SIZE = boards.Order("members", lambda _, members, is_empty: members - is_empty)
LARGEST = boards.Ranking("communities", (_BY_SIZE,), capacity=MAX_LISTED + 100, shards=2)


def largest_ids() -> Iterator[str]:
    (standings,) = boards.read([LARGEST], _BY_SIZE)
    return (community_id for _, community_id in standings.best_first())


def largest(viewer: Viewer, page: Page) -> views.CommunityList:
    served = Served.from_text(page.position)
    unserved = (community_id for community_id in largest_ids() if community_id not in served)
    rest = list(islice(unserved, MAX_LISTED - len(served)))
    shown = rest[: page.limit]
    position = served.plus(shown).to_text() if len(rest) > len(shown) else None
    return views.community_list(Scene(viewer), shown, page.cursor_at(position))


def search(viewer: Viewer, prefix: str, page: Page) -> views.CommunityList:
    scene = Scene(viewer)
    found, position = names.search(
        CommunityName,
        prefix,
        lambda community_ids: {each.id: each for each in views.load(scene, community_ids)},
        limit=page.limit,
        past=page.position,
    )
    return views.community_list(scene, found, page.cursor_at(position))


def record_sizes(community_ids: Iterable[str]) -> None:
    boards.record(((LARGEST, community_id) for community_id in community_ids), _sizes)


def counts_of(community: Community) -> boards.Counts:
    """An empty one scores -1, since a ranking leaves out whatever scores 0."""
    return community.members, int(not community.members)


def _sizes(community_ids: set[str]) -> dict[str, boards.Counts]:
    communities = store.get_many(map(Community.key, community_ids)).values()
    return {each.id: counts_of(each) for each in communities if not each.deleted}
