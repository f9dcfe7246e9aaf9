"""Lists of people: followers, follows, friends, requests, blocks and mutes.

Derived lists lag, so each is checked against the viewer's own pairs, which do not.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from kithly.features.accounts import lookup
from kithly.features.graph import people, ties
from kithly.features.graph.items import Follower, Friend, ListEntry, PendingRequest
from kithly.features.graph.views import UserList
from kithly.model import Pair, Via
from kithly.platform import store
from kithly.platform.http import Page, Request, Viewer, problems
from kithly.platform.store import Rows
from kithly.reading import ViewerLoader, visibility


def followers(viewer: Viewer, user_id: str, page: Page) -> UserList:
    return _derived(viewer, Follower, "follows", user_id, page)


def following(viewer: Viewer, user_id: str, page: Page) -> UserList:
    loader, is_crowded = ViewerLoader(viewer), False

    def read(*, past: str | None, limit: int) -> Rows[Pair]:
        nonlocal is_crowded
        if is_crowded:
            rows = _likely_pairs(user_id, past, page.limit * 2)
        else:
            rows = store.query(Pair, user_id, past=past, limit=limit)
            is_crowded = ties.is_crowded(rows.items)
        loader.add(rows.items)
        return Rows([pair for pair in rows.items if pair.following], rows.stopped_at)

    return _connections(loader, user_id, page, read)


def friends(viewer: Viewer, user_id: str, page: Page) -> UserList:
    return _derived(viewer, Friend, "friends", user_id, page)


def requests(request: Request, model: type[PendingRequest], page: Page) -> UserList:
    """Those who are waiting for the caller's answer, newest first."""
    loader = ViewerLoader(request.viewer.without_powers())
    rows = people.read_page(
        loader,
        page,
        partial(store.query, model, request.user_id, descending=True),
        partial(visibility.can_see_user, loader),
        stands=lambda edge: edge.is_pending(loader.pair_from(edge.asker_id)),
    )
    return people.render(loader, page, rows)


def flagged(request: Request, model: type[ListEntry], page: Page) -> UserList:
    """Those whom the caller has blocked, or muted."""
    loader = ViewerLoader(request.viewer)
    rows = people.read_page(
        loader,
        page,
        partial(store.query, model, request.user_id),
        partial(visibility.can_see_relationship, loader),
        stands=lambda edge: model.holds(loader.pair(edge.other_id)),
    )
    return people.render(loader, page, rows)


def require_connections(loader: ViewerLoader, user_id: str) -> None:
    lookup.visible_profile(loader, user_id)
    if not visibility.can_see_connections(loader, user_id):
        raise problems.forbidden(
            "private_account", "Only its followers can see this account's lists."
        )


def _derived(
    viewer: Viewer, model: type[Follower | Friend], via: Via, user_id: str, page: Page
) -> UserList:
    loader = ViewerLoader(viewer)

    def stands(edge: Follower | Friend) -> bool:
        pair = _known_pair(loader, edge.key_name, user_id)
        return pair is None or pair.connects(via)

    return _connections(loader, user_id, page, partial(store.query, model, user_id), stands)


def _connections(
    loader: ViewerLoader,
    user_id: str,
    page: Page,
    read: Callable[..., Rows[Any]],
    stands: Callable[[Any], bool] = lambda _: True,
) -> UserList:
    rows = people.read_page(
        loader,
        page,
        read,
        partial(visibility.can_see_user, loader),
        stands=stands,
        require_access=lambda: require_connections(loader, user_id),
    )
    return people.render(loader, page, rows)


def _likely_pairs(user_id: str, past: str | None, limit: int) -> Rows[Pair]:
    later = [each for each in ties.likely_follows(user_id) if each > (past or "")]
    keys = [Pair.key(user_id, each) for each in later[:limit]]
    found = store.get_many(keys)
    stopped_at = later[limit - 1] if len(later) > limit else None
    return Rows([found[key] for key in keys if key in found], stopped_at)


def _known_pair(loader: ViewerLoader, actor_id: str, other_id: str) -> Pair | None:
    """The fact behind an edge that has the viewer at one end."""
    if actor_id == loader.viewer.id:
        return loader.pair(other_id)
    return loader.pair_from(actor_id) if other_id == loader.viewer.id else None
