"""Pages of the whole site's posts, of one community's, and of all the caller's communities'."""

from collections.abc import Sequence

from kithly import store, visibility
from kithly.communities import lookup
from kithly.communities.items import MEMBERS, Membership, Submission
from kithly.feeds.runs import Run
from kithly.http.paging import Page
from kithly.http.request import Request, Viewer
from kithly.parallel import each, together
from kithly.posts import pages
from kithly.posts.views import PostList
from kithly.ranks import history, orders
from kithly.ranks.items import Latest
from kithly.ranks.walks import Position, Walk, run_of
from kithly.scene import Scene
from kithly.store import shards
from kithly.store.boards import Order

_RANKED_DEPTH = 500


def site_posts(viewer: Viewer, order: Order, page: Page) -> PostList:
    scene, position = Scene(viewer.without_powers()), Position.from_json(page.position)
    rows, standings, _, _ = together(
        lambda: shards.newest(Latest, Latest.LIST, position.before, position.rows_for(page.limit)),
        lambda: orders.standings([orders.SITE], order),
        scene.load_pairs_if_few,
        scene.load_memberships_if_few,
    )
    post_ids, cursor = _load(scene, Walk(order, position, [run_of(rows)], standings), page)
    public = [post_id for post_id in post_ids if visibility.is_public(scene, post_id)]
    return PostList(items=pages.show(scene, public, as_feed=True), next_cursor=cursor)


def community_posts(viewer: Viewer, community_id: str, order: Order, page: Page) -> PostList:
    scene, position = Scene(viewer), Position.from_json(page.position)
    community, newest, standings, _ = together(
        # Fresh, so that a moderator's pin shows at once.
        lambda: lookup.readable(Scene(viewer, fresh=True), community_id),
        lambda: _submissions(viewer, [community_id], position, position.rows_for(page.limit)),
        lambda: orders.standings([orders.of_community(community_id)], order),
        scene.load_pairs_if_few,
    )
    scene.add([community])
    pinned = community.pinned_ids if order is orders.HOT else ()
    post_ids, cursor = _load(scene, Walk(order, position, newest, standings, pinned), page)
    return PostList(items=pages.show(scene, post_ids), next_cursor=cursor)


def communities_feed(request: Request, order: Order, page: Page) -> PostList:
    scene, position = Scene(request.viewer.without_powers()), Position.from_json(page.position)
    memberships = list(store.query_all(Membership, request.user_id))
    scene.add(memberships)
    joined = [each.community_id for each in memberships if each.role in MEMBERS]
    # What each community lacks, the others make up.
    rows = position.rows_for(page.limit) if len(joined) < 5 else page.limit + 1
    newest, standings, _ = together(
        lambda: _submissions(request.viewer, joined, position, rows),
        lambda: orders.standings([orders.of_community(each) for each in joined], order),
        scene.load_pairs_if_few,
    )
    post_ids, cursor = _load(scene, Walk(order, position, newest, standings), page)
    return PostList(items=pages.show(scene, post_ids, as_feed=True), next_cursor=cursor)


def _submissions(
    viewer: Viewer, community_ids: Sequence[str], position: Position, rows: int
) -> list[Run]:
    def read(community_id: str) -> Run:
        return run_of(position.read(Submission, community_id, rows))

    listed, own = together(
        lambda: each(read, community_ids), lambda: history.just_made(viewer, "community")
    )
    return [*listed, *(Run(own[place], "") for place in own if place in community_ids)]


def _load(scene: Scene, walk: Walk, page: Page) -> tuple[list[str], str | None]:
    post_ids, position = walk.take(page.limit)
    # The viewer's own posts are read twice, and their author would then cost a round trip more.
    pages.load(scene, post_ids, users=filter(None, [scene.viewer.id]))
    if position is None or len(position.served) >= _RANKED_DEPTH:
        return post_ids, None
    return post_ids, page.cursor_at(position.to_json())
