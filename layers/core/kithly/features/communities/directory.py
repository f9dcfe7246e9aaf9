"""Finding communities: the largest first, or by the start of a name."""

from kithly.features.communities import views
from kithly.features.communities.items import BY_SIZE, LARGEST, CommunityName
from kithly.platform.http import Page, Served, Viewer, walks
from kithly.platform.store import names
from kithly.reading import ViewerLoader

MAX_LISTED = 500


def largest_ids(served: Served, limit: int) -> list[str]:
    return walks.best(LARGEST, BY_SIZE, served, limit)


def largest(viewer: Viewer, page: Page) -> views.CommunityList:
    served = Served.from_text(page.position)
    rest = largest_ids(served, min(page.limit + 1, MAX_LISTED - len(served)))
    shown = rest[: page.limit]
    position = served.plus(shown).to_text() if len(rest) > len(shown) else None
    loader = ViewerLoader(viewer)
    listed = [each.id for each in views.load(loader, shown) if not each.unlisted]
    return views.community_list(loader, listed, page.cursor_at(position))


def search(viewer: Viewer, prefix: str, page: Page) -> views.CommunityList:
    loader = ViewerLoader(viewer)
    found, position = names.search(
        CommunityName,
        prefix,
        lambda community_ids: {each.id: each for each in views.load(loader, community_ids)},
        limit=page.limit,
        past=page.position,
    )
    return views.community_list(loader, found, page.cursor_at(position))
