"""Counts the accounts behind each tag. An account counts in the hour of its newest public post.

This follows `store/edges.py`, with a TagUse as the edge, but many facts decide each one: the
account's posts, its profile and their communities.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from kithly.features.hashtags import window
from kithly.features.hashtags.items import TagCount, TagUse, TrendItem, listed_tags
from kithly.platform import clock, ids, store
from kithly.platform.http import Viewer
from kithly.platform.parallel import chunks, each
from kithly.platform.store import Item, Key, Write
from kithly.platform.store.writes import MAX_TRANSACTION_WRITES
from kithly.reading import ViewerLoader, visibility

_POSTS_PER_USE = 10
_POSTS_PER_COUNT = 25
_MAX_ROUNDS = 16

Changed = Mapping[Key[TagUse], Set[str]]
"""The TagUse items to recompute, each with the posts that may have gained or lost the tag."""


class _Move(NamedTuple):
    before: TagUse
    after: TagUse


def recount(changed: Changed) -> None:
    unsettled = changed
    for _ in range(_MAX_ROUNDS):
        # What was just written is checked again, as a slow worker could undo a newer one.
        moves = plan(unsettled)
        if not moves:
            return
        each(_commit, moves.values())
        moved = (move.before.own_key for of_tag in moves.values() for move in of_tag)
        unsettled = {key: changed[key] for key in moved}
    raise store.Busy


def plan(changed: Changed) -> dict[str, list[_Move]]:
    stored = store.get_many(changed)
    uses = [stored.get(key) or key.new() for key in changed]
    post_ids = {each for use in uses for each in (*use.post_ids, *changed[use.own_key])}
    loader = ViewerLoader(Viewer(None), fresh=True).load(access_to=sorted(post_ids))
    moves: dict[str, list[_Move]] = defaultdict(list)
    for use in uses:
        after = _next_use(loader, use, changed[use.own_key])
        if (after.post_ids, after.counted) != (use.post_ids, use.counted):
            moves[use.key_name].append(_Move(use, after))
    return moves


def _next_use(loader: ViewerLoader, use: TagUse, changed: Set[str]) -> TagUse:
    def has_tag(post_id: str) -> bool:
        post = loader.post(post_id)
        return post is not None and use.key_name in listed_tags(post)

    post_ids = _latest({*use.post_ids} - changed | {*filter(has_tag, changed)}, _POSTS_PER_USE)
    public = (each for each in post_ids if has_tag(each) and visibility.is_public(loader, each))
    return use.own_key.new(post_ids=post_ids, counted=next(public, None))


def _commit(moves: Sequence[_Move]) -> None:
    """The moves of one tag, whose count is written once for as many as a transaction holds."""
    key = TagCount.key(moves[0].before.key_name)
    for group in chunks(moves, MAX_TRANSACTION_WRITES - 1):
        writes = [_replace(*move, _last_hour(move.after)) for move in group]
        if recounted := [move for move in group if move.before.counted != move.after.counted]:
            count = store.get(key) or key.new()
            gone = {move.before.counted for move in recounted if move.before.counted}
            come = {move.after.counted for move in recounted if move.after.counted}
            writes.append(replacement(count, shifted(count, gone, come)))
        store.try_commit(*writes)


def replacement(before: TagCount, after: TagCount) -> Write[Item]:
    return _replace(before, after, after.by_hour[-1][0] if after.by_hour else None)


def shifted(count: TagCount, gone: Set[str], come: Set[str]) -> TagCount:
    """The count after removing the posts in `gone` and adding those in `come`."""
    by_hour = Counter(dict(count.by_hour))
    by_hour.update(map(window.hour_of, come))
    by_hour.subtract(map(window.hour_of, gone))
    first = window.first_hour()
    return count.own_key.new(
        by_hour=sorted((hour, total) for hour, total in by_hour.items() if total and hour >= first),
        post_ids=_latest({*count.post_ids} - gone | come, _POSTS_PER_COUNT),
    )


def _latest(post_ids: Set[str], limit: int) -> tuple[str, ...]:
    first = window.first_id()
    return tuple(sorted((each for each in post_ids if each >= first), reverse=True)[:limit])


def _last_hour(use: TagUse) -> int | None:
    return window.hour_of(use.post_ids[0]) if use.post_ids else None


def _replace(before: TrendItem, after: TrendItem, last_hour: int | None) -> Write[Item]:
    """With no `last_hour`, nothing is left to keep."""
    as_read = TrendItem.version == before.version if before.version else store.vacant()
    if last_hour is None:
        return store.delete(before.own_key, as_read)
    after.version = ids.new_id()
    after.expires_at = (last_hour + window.HOURS + 1) * clock.HOUR // clock.SECOND
    return store.put(after, as_read)
