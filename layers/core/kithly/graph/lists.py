"""Whom a user follows, and who follows them."""

from kithly import visibility
from kithly.accounts import lookup
from kithly.graph.items import Follower, Pair
from kithly.graph.views import UserList, user_list
from kithly.http import problems
from kithly.http.paging import Page
from kithly.http.request import Viewer
from kithly.parallel import together
from kithly.scene import Scene


def followers(viewer: Viewer, user_id: str, page: Page) -> UserList:
    scene = Scene(viewer)
    _, (edges, cursor) = together(
        lambda: require_connections(scene, user_id), lambda: page.read(Follower, user_id)
    )
    return user_list(scene, (edge.follower_id for edge in edges), cursor)


def following(viewer: Viewer, user_id: str, page: Page) -> UserList:
    scene = Scene(viewer)
    _, (pairs, cursor) = together(
        lambda: require_connections(scene, user_id),
        lambda: page.read(Pair, user_id, where=Pair.following_since.exists()),
    )
    return user_list(scene, (pair.other_id for pair in pairs), cursor)


def require_connections(scene: Scene, user_id: str) -> None:
    lookup.visible_profile(scene, user_id)
    if not visibility.can_see_connections(scene, user_id):
        raise problems.forbidden(
            "private_account", "Only its followers can see this account's lists."
        )
