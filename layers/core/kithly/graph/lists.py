"""Lists of people: followers, follows, friends, requests, blocks and mutes.

Derived lists lag, so each is checked against the viewer's own pairs, which do not.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from kithly import ids, store, visibility
from kithly.accounts import lookup
from kithly.graph import ties
from kithly.graph.items import Asked, Follower, Friend, Listed, Pair, Via
from kithly.graph.views import UserList, related_card
from kithly.http import problems
from kithly.http.paging import Page
from kithly.http.request import Request, Viewer
from kithly.parallel import together
from kithly.scene import Scene
from kithly.store import Item, Rows

T = TypeVar("T", bound=Item)

_REFILLS = (100, 300, 600)
"""How many rows each further read takes, where hidden people have left a page half empty."""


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

    return _page(scene, page, read, partial(visibility.can_see_user, scene), of_user=user_id)


def friends(viewer: Viewer, user_id: str, page: Page) -> UserList:
    return _derived(viewer, Friend, "friends", user_id, page)


def requests(request: Request, model: type[Asked], page: Page) -> UserList:
    """Those who are waiting for the caller's answer, newest first."""
    scene = Scene(request.viewer.without_powers())
    return _page(
        scene,
        page,
        partial(store.query, model, request.user_id, descending=True),
        partial(visibility.can_see_user, scene),
        lambda edge: edge.is_pending(scene.pair_from(edge.asker_id)),
    )


def flagged(request: Request, model: type[Listed], page: Page) -> UserList:
    """Those whom the caller has blocked, or muted."""
    scene = Scene(request.viewer)
    return _page(
        scene,
        page,
        partial(store.query, model, request.user_id),
        partial(visibility.can_see_relationship, scene),
        lambda edge: model.holds(scene.pair(edge.other_id)),
    )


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

    read = partial(store.query, model, user_id)
    is_visible = partial(visibility.can_see_user, scene)
    return _page(scene, page, read, is_visible, stands, of_user=user_id)


def _page(
    scene: Scene,
    page: Page,
    read: Callable[..., Rows[T]],
    is_visible: Callable[[str], bool],
    stands: Callable[[T], bool] = lambda _: True,
    *,
    of_user: str | None = None,
) -> UserList:
    """Reads on past hidden people, within a bound. `of_user` must be open to the viewer."""
    _, rows = together(
        lambda: require_connections(scene, of_user) if of_user else None,
        lambda: read(past=page.position, limit=page.limit + 1),
    )
    shown: list[T] = []
    for refill in (*_REFILLS, None):
        found, past = rows.items, rows.stopped_at
        if len(found) > page.limit + 1:  # Most will not be shown, and need no card.
            scene.load(users=map(_person, found))
            found = [row for row in found if is_visible(_person(row))]
        if len(found) > (room := page.limit - len(shown)):
            found, past = found[:room], found[room - 1].key_name
        scene.load(relationships=map(_person, found))
        shown += [row for row in found if is_visible(_person(row)) and stands(row)]
        if not past or not refill or len(shown) > page.limit // 2:
            break
        rows = read(past=past, limit=refill)
    cards = [related_card(scene, _person(row)) for row in shown]
    return UserList(items=cards, next_cursor=page.cursor_at(past))


def _person(row: Item) -> str:
    return row.key_name[-ids.ID_LENGTH :]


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
