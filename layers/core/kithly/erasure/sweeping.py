"""Erases a deleted account, a page at a time. It deletes facts, and workers take what is derived.

Two things can slip past a sweep. A request or a worker that was already running may write behind
it, so a second pass follows once they must all have ended. And a fact in another partition is found
by its reverse edge, which may lag for any time: see `stragglers`.
"""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from kithly import bucket, clock, store
from kithly.accounts.items import Notice, Profile, Session
from kithly.communities.items import Membership
from kithly.communities.sweeping import delete_facts
from kithly.erasure import succession
from kithly.erasure.items import Erasure
from kithly.erasure.messages import ContinueErasure
from kithly.exports.items import Export, folder_of
from kithly.feeds.items import Delivery, FeedState, Outbox, Timeline
from kithly.graph.items import Follower, FollowRequest, FriendRequest, Muter, Neighbours, Pair
from kithly.http.items import IdempotencyClaim
from kithly.media import files
from kithly.media.items import Media
from kithly.notifications.items import (
    Notification,
    ReadMark,
    Subscriber,
    Subscription,
    Ticket,
    Topic,
)
from kithly.parallel import each
from kithly.posts import undoing
from kithly.posts.items import Post, Reaction
from kithly.ranks.items import Contribution
from kithly.reports.items import Report
from kithly.runtime.messages import send
from kithly.store import Item

STAGES: tuple[type[Item], ...] = (
    Export,
    Media,
    Reaction,
    Post,
    Contribution,
    Report,
    Membership,
    Pair,
    Follower,
    FollowRequest,
    FriendRequest,
    Muter,
    Subscription,
    Subscriber,
    # Workers write to a feed only while it has a state, and change a notification by its topic.
    FeedState,
    Timeline,
    Delivery,
    Topic,
    Notification,
    ReadMark,
    Outbox,
    Neighbours,
    Ticket,
    Session,
    IdempotencyClaim,
    Notice,
)
"""What is read under the user's id, in order. A reverse edge stands for the fact behind it."""

LAST_PASS_AFTER = 5 * clock.MINUTE
"""Longer than any function runs."""

_CLOCK_SKEW = 30 * clock.SECOND
_PAGE = 200


def begin(user_id: str) -> None:
    if (profile := store.get(Profile.key(user_id))) and profile.deleted:
        store.commit(store.put(erasure := Erasure.key(user_id).new()))
        _advance(erasure)


def resume(user_id: str) -> None:
    if (erasure := store.get(Erasure.key(user_id))) is None:
        return
    if (early_by := (erasure.last_pass_at or 0) - clock.now()) > _CLOCK_SKEW:
        # This may be the only message left, so it waits again.
        send([ContinueErasure(user_id=user_id)], delay_seconds=early_by // clock.SECOND)
    else:
        _advance(erasure)


def _advance(erasure: Erasure) -> None:
    as_read, go_on = store.unchanged(erasure), [ContinueErasure(user_id=erasure.user_id)]
    if place := _sweep(erasure):
        moved = erasure.own_key.new(
            stage=place[0], past=place[1], last_pass_at=erasure.last_pass_at
        )
        store.try_commit(store.put(moved, as_read))
        send(go_on)
    elif erasure.last_pass_at is None:
        waiting = erasure.own_key.new(last_pass_at=clock.now() + LAST_PASS_AFTER)
        send(go_on, delay_seconds=LAST_PASS_AFTER // clock.SECOND)
        store.try_commit(store.put(waiting, as_read))
    else:
        store.try_commit(store.delete(erasure.own_key, as_read))


def _sweep(erasure: Erasure) -> tuple[int, str | None] | None:
    """Works up to the first full page. Returns the stage and name to go on from, if any."""
    for stage in range(erasure.stage, len(STAGES)):
        past = erasure.past if stage == erasure.stage else None
        rows = store.query(
            STAGES[stage], erasure.user_id, limit=_PAGE, past=past, with_expired=True
        )
        _erase(STAGES[stage], rows.items, is_last_pass=erasure.last_pass_at is not None)
        if rows.stopped_at:
            return stage, rows.stopped_at
    return (len(STAGES), None) if _erase_some_files(erasure.user_id) else None


def _erase_some_files(user_id: str) -> bool:
    """By their folders, so that those whose item has gone already are found too."""
    exported = [file.key for file in islice(bucket.files(folder_of(user_id)), _PAGE)]
    bucket.delete(exported)
    return bool(exported) or files.erase_some(user_id)


def _erase(model: type[Item], items: Sequence[Any], *, is_last_pass: bool) -> None:
    if model is Reaction:
        each(undoing.undo_all, (reaction.own_key for reaction in items))
    elif model is Post:
        delete_facts(post.own_key for post in items if not post.deleted)
    elif model is Membership:
        each(lambda membership: succession.leave(membership, insist=is_last_pass), items)
    elif model is Pair:
        # The other side first, since nothing else leads to it.
        store.delete_many(Pair.key(pair.other_id, pair.actor_id) for pair in items)
        store.delete_many(pair.own_key for pair in items)
    else:
        delete_facts(item.own_key for item in items)
