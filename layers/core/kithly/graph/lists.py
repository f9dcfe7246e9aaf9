"""Lists of people: followers, follows, friends, requests, blocks and mutes.

Derived lists lag, so each is checked against the viewer's own pairs, which do not.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from kithly import store, visibility
from kithly.accounts import lookup
from kithly.graph import people, ties
from kithly.graph.items import Asked, Follower, Friend, Listed, Pair, Via
from kithly.graph.views import UserList
from kithly.http import problems
from kithly.http.paging import Page
from kithly.http.request import Request, Viewer
from kithly.scene import Scene
from kithly.store import Rows


def followers(viewer: Viewer, user_id: str, page: Page) -> UserList:
    return _derived(viewer, Follower, "follows", user_id, page)


def following(viewer: Viewer, user_id: str, page: Page) -> UserList:
    scene, is_crowded = Scene(viewer), False

    def read(*, past: str | None, limit: int) -> Rows[Pair]:
        nonlocal is_crowded
        if is_crowded:
            rows = _likely_pairs(user_id, past, page.limit * 2)
        else:
            rows = store.query(Pair, user_id, past=past, limit=limit)
            is_crowded = ties.is_crowded(rows.items)
        scene.add(rows.items)
        return Rows([pair for pair in rows.items if pair.following], rows.stopped_at)

    return _connections(scene, user_id, page, read)


def friends(viewer: Viewer, user_id: str, page: Page) -> UserList:
    return _derived(viewer, Friend, "friends", user_id, page)


def requests(request: Request, model: type[Asked], page: Page) -> UserList:
    """Those who are waiting for the caller's answer, newest first."""
    scene = Scene(request.viewer.without_powers())
    rows = people.read_page(
        scene,
        page,
        partial(store.query, model, request.user_id, descending=True),
        partial(visibility.can_see_user, scene),
        stands=lambda edge: edge.is_pending(scene.pair_from(edge.asker_id)),
    )
    return people.render(scene, page, rows)


def flagged(request: Request, model: type[Listed], page: Page) -> UserList:
    """Those whom the caller has blocked, or muted."""
    scene = Scene(request.viewer)
    rows = people.read_page(
        scene,
        page,
        partial(store.query, model, request.user_id),
        partial(visibility.can_see_relationship, scene),
        stands=lambda edge: model.holds(scene.pair(edge.other_id)),
    )
    return people.render(scene, page, rows)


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

    def stands(edge: Follower | Friend) -> bool:
        pair = _known_pair(scene, edge.key_name, user_id)
        return pair is None or pair.connects(via)

    return _connections(scene, user_id, page, partial(store.query, model, user_id), stands)


def _connections(
    scene: Scene,
    user_id: str,
    page: Page,
    read: Callable[..., Rows[Any]],
    stands: Callable[[Any], bool] = lambda _: True,
) -> UserList:
    rows = people.read_page(
        scene,
        page,
        read,
        partial(visibility.can_see_user, scene),
        stands=stands,
        require_access=lambda: require_connections(scene, user_id),
    )
    return people.render(scene, page, rows)


def _likely_pairs(user_id: str, past: str | None, limit: int) -> Rows[Pair]:
    later = [each for each in ties.likely_follows(user_id) if each > (past or "")]
    keys = [Pair.key(user_id, each) for each in later[:limit]]
    found = store.get_many(keys)
    stopped_at = later[limit - 1] if len(later) > limit else None
    return Rows([found[key] for key in keys if key in found], stopped_at)


def _known_pair(scene: Scene, actor_id: str, other_id: str) -> Pair | None:
    """The fact behind an edge that has the viewer at one end."""
    if actor_id == scene.viewer.id:
        return scene.pair(other_id)
    return scene.pair_from(actor_id) if other_id == scene.viewer.id else None
