"""Pages of the whole site's posts, of one community's, and of all the caller's communities'."""

from kithly import store
from kithly.communities import lookup
from kithly.communities.items import MEMBERS, Membership, Submission
from kithly.http.paging import Page
from kithly.http.request import Request, Viewer
from kithly.http.walks import Position, Walk
from kithly.parallel import together
from kithly.posts import walking
from kithly.posts.views import PostList
from kithly.ranks import history, orders
from kithly.ranks.items import SITE, Latest, of_community
from kithly.scene import Scene
from kithly.store.rankings import Order


def site_posts(viewer: Viewer, order: Order, page: Page) -> PostList:
    return walking.public_page(viewer, Latest, Latest.LIST, page, order=order, rankings=[SITE])


def community_posts(viewer: Viewer, community_id: str, order: Order, page: Page) -> PostList:
    scene = Scene(viewer)
    community, walk, _ = together(
        # Fresh, so that a moderator's pin shows at once.
        lambda: lookup.readable(Scene(viewer, fresh=True), community_id),
        lambda: _open(viewer, [community_id], order, page),
        scene.load_pairs_if_few,
    )
    scene.add([community])
    walk.pin(community.pinned_ids if order is orders.HOT else ())
    return walking.page_of(scene, walk, page, as_feed=False)


def communities_feed(request: Request, order: Order, page: Page) -> PostList:
    scene = Scene(request.viewer.without_powers())
    memberships = list(store.query_all(Membership, request.user_id))
    scene.add(memberships)
    joined = [each.community_id for each in memberships if each.role in MEMBERS]
    walk, _ = together(lambda: _open(request.viewer, joined, order, page), scene.load_pairs_if_few)
    return walking.page_of(scene, walk, page, as_feed=True)


def _open(viewer: Viewer, community_ids: list[str], order: Order, page: Page) -> Walk:
    walk = Walk(
        order,
        Position.from_json(page.position),
        rankings=[of_community(each) for each in community_ids],
        newest=[(Submission, each) for each in community_ids],
    )
    _, own = together(lambda: walk.open(page.limit), lambda: history.just_made(viewer, "community"))
    walk.include(post_id for each in community_ids for post_id in own.get(each, ()))
    return walk
