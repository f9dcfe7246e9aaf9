"""Lists of people: followers, follows, friends, requests, blocks and mutes.

Derived lists lag, so each is checked against the viewer's own pairs, which do not.
"""

from kithly import visibility
from kithly.accounts import lookup
from kithly.graph.items import Asked, Follower, Friend, Listed, Pair, Via
from kithly.graph.views import UserList, related_card, user_list
from kithly.http import problems
from kithly.http.paging import Page
from kithly.http.request import Request, Viewer
from kithly.parallel import together
from kithly.scene import Scene


def followers(viewer: Viewer, user_id: str, page: Page) -> UserList:
    return _derived(viewer, Follower, "follows", user_id, page)


def following(viewer: Viewer, user_id: str, page: Page) -> UserList:
    scene = Scene(viewer)
    _, (pairs, cursor) = together(
        lambda: require_connections(scene, user_id),
        lambda: page.read(Pair, user_id, where=Pair.following_since.exists()),
    )
    scene.add(pairs)
    return user_list(scene, (pair.other_id for pair in pairs), cursor)


def friends(viewer: Viewer, user_id: str, page: Page) -> UserList:
    return _derived(viewer, Friend, "friends", user_id, page)


def requests(request: Request, model: type[Asked], page: Page) -> UserList:
    """Those who are waiting for the caller's answer, newest first."""
    edges, cursor = page.read(model, request.user_id, descending=True)
    scene = Scene(request.viewer.without_powers())
    scene.load(relationships=(edge.asker_id for edge in edges))
    waiting = (edge.asker_id for edge in edges if edge.is_pending(scene.pair_from(edge.asker_id)))
    return user_list(scene, waiting, cursor)


def flagged(request: Request, model: type[Listed], page: Page) -> UserList:
    """Those whom the caller has blocked, or muted."""
    edges, cursor = page.read(model, request.user_id)
    scene = Scene(request.viewer).load(relationships=(listed := [edge.other_id for edge in edges]))
    cards = [
        related_card(scene, each)
        for each in listed
        if model.holds(scene.pair(each)) and visibility.can_see_relationship(scene, each)
    ]
    return UserList(items=cards, next_cursor=cursor)


def require_connections(scene: Scene, user_id: str) -> None:
    lookup.visible_profile(scene, user_id)
    if not visibility.can_see_connections(scene, user_id):
        raise problems.forbidden(
            "private_account", "Only its followers can see this account's lists."
        )


def _derived(
    viewer: Viewer, model: type[Follower | Friend], via: Via, user_id: str, page: Page
) -> UserList:
    scene = Scene(viewer)
    _, (edges, cursor) = together(
        lambda: require_connections(scene, user_id), lambda: page.read(model, user_id)
    )
    scene.load(relationships=(listed := [edge.key_name for edge in edges]))
    known = ((each, _known_pair(scene, each, user_id)) for each in listed)
    return user_list(
        scene, (each for each, pair in known if not pair or pair.connects(via)), cursor
    )


def _known_pair(scene: Scene, actor_id: str, other_id: str) -> Pair | None:
    """The fact behind an edge that has the viewer at one end."""
    if actor_id == scene.viewer.id:
        return scene.pair(other_id)
    return scene.pair_from(actor_id) if other_id == scene.viewer.id else None
