"""Erases a deleted account, a page at a time. It deletes facts, and workers take what is derived.

Two things can slip past a sweep. A request or a worker that was already running may write behind
it, so a second pass follows once they must all have ended. And a fact in another partition is found
by its reverse edge, which may lag for any time: see `stragglers`.
"""

from collections.abc import Sequence
from typing import Any

from kithly import store
from kithly.accounts.items import Profile, Session
from kithly.communities.items import Membership, Report
from kithly.communities.sweeping import delete_facts
from kithly.erasure import succession
from kithly.erasure.messages import EraseAccount
from kithly.exports.items import Export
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
)
"""What is read under the user's id, in order. A reverse edge stands for the fact behind it."""

LAST_PASS_AFTER_SECONDS = 300
"""Longer than any function runs."""

_PAGE = 200


def sweep(job: EraseAccount) -> None:
    profile = store.get(Profile.key(job.user_id))
    if profile is None or not profile.deleted:
        return
    for stage in range(job.stage, len(STAGES)):
        past = job.past if stage == job.stage else None
        rows = store.query(STAGES[stage], job.user_id, limit=_PAGE, past=past, with_expired=True)
        _erase(STAGES[stage], rows.items, job)
        if rows.stopped_at:
            send([job.model_copy(update={"stage": stage, "past": rows.stopped_at})])
            return
    if files.erase_some(job.user_id):
        send([job.model_copy(update={"stage": len(STAGES), "past": None})])
    elif not job.is_last_pass:
        again = EraseAccount(user_id=job.user_id, is_last_pass=True)
        send([again], delay_seconds=LAST_PASS_AFTER_SECONDS)


def _erase(model: type[Item], items: Sequence[Any], job: EraseAccount) -> None:
    if model is Reaction:
        each(undoing.undo_all, (reaction.own_key for reaction in items))
    elif model is Post:
        delete_facts(post.own_key for post in items if not post.deleted)
    elif model is Membership:
        each(lambda membership: succession.leave(membership, insist=job.is_last_pass), items)
    elif model is Pair:
        # The other side first, since nothing else leads to it.
        store.delete_many(Pair.key(pair.other_id, pair.actor_id) for pair in items)
        store.delete_many(pair.own_key for pair in items)
    else:
        delete_facts(item.own_key for item in items)
