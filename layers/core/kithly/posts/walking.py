"""Full pages from a walk of a list that strangers write to."""

from collections.abc import Callable, Sequence

from kithly import visibility
from kithly.http.paging import Page
from kithly.http.request import Viewer
from kithly.http.walks import Filter, Position, Walk
from kithly.parallel import together
from kithly.posts import pages
from kithly.posts.listing import PublicListing
from kithly.posts.views import PostList
from kithly.scene import Scene
from kithly.store import shards
from kithly.store.rankings import NEWEST_FIRST, Order, Ranking

RANKED_DEPTH = 500

Belongs = Callable[[Scene, str], object]


def page_of(
    scene: Scene, walk: Walk, page: Page, *, as_feed: bool, belongs: Belongs = lambda *_: True
) -> PostList:
    shows = _filter(scene, belongs, as_feed)
    post_ids, position = walk.take(page.limit, shows, as_admin=scene.viewer.is_admin())
    if position and walk.order is not NEWEST_FIRST and position.shown >= RANKED_DEPTH:
        position = None
    return PostList(
        items=pages.show(scene, post_ids, as_feed=as_feed),
        next_cursor=page.cursor_at(position.to_json() if position else None),
    )


def public_page(
    viewer: Viewer,
    model: type[PublicListing],
    list_name: str,
    page: Page,
    *,
    order: Order = NEWEST_FIRST,
    rankings: Sequence[Ranking] = (),
    belongs: Belongs = visibility.is_public,
) -> PostList:
    scene = Scene(viewer.without_powers())
    newest = [(model, owner) for owner in shards.owners(list_name, shards.of_newest_first())]
    walk = Walk(order, Position.from_json(page.position), rankings=rankings, newest=newest)
    together(lambda: walk.open(page.limit), scene.load_pairs_if_few, scene.load_memberships_if_few)
    return page_of(scene, walk, page, as_feed=True, belongs=belongs)


def _filter(scene: Scene, belongs: Belongs, as_feed: bool) -> Filter:
    def shown(post_ids: list[str]) -> list[str]:
        # The viewer's own posts are read twice, and their author would then cost a round trip more.
        pages.load(scene, post_ids, users=filter(None, [scene.viewer.id]))
        visible = (each for each in post_ids if pages.is_shown(scene, each, as_feed=as_feed))
        return [each for each in visible if belongs(scene, each)]

    return shown
