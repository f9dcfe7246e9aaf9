"""Finding communities: the largest first, or by the start of a name."""

from kithly.communities import views
from kithly.communities.items import BY_SIZE, LARGEST, CommunityName
from kithly.http import walks
from kithly.http.paging import Page
from kithly.http.request import Viewer
from kithly.http.served import Served
from kithly.scene import Scene
from kithly.store import names

MAX_LISTED = 500


def largest_ids(served: Served, limit: int) -> list[str]:
    return walks.best(LARGEST, BY_SIZE, served, limit)


def largest(viewer: Viewer, page: Page) -> views.CommunityList:
    served = Served.from_text(page.position)
    rest = largest_ids(served, min(page.limit + 1, MAX_LISTED - len(served)))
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
