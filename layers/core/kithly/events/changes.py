"""The events that a change to a fact amounts to. docs/events.md lists their types."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from kithly.accounts.items import Profile
from kithly.communities.items import Community, Membership
from kithly.events.messages import Happened
from kithly.graph.items import Pair
from kithly.posts.items import Post, Reaction
from kithly.runtime.router import Change
from kithly.store import Item

T = TypeVar("T", bound=Item)

_TIES: Mapping[str, Callable[[Pair], bool]] = {
    "follow": lambda pair: pair.following,
    "follow_request": lambda pair: pair.requested,
    "friend": lambda pair: pair.friend,
    "friend_request": lambda pair: pair.friend_requested,
    "block": lambda pair: pair.blocking,
    "mute": lambda pair: pair.muting,
}
_REACTIONS: Mapping[str, Callable[[Reaction], bool]] = {
    "like": lambda reaction: reaction.liked,
    "downvote": lambda reaction: reaction.downvoted,
    "repost": lambda reaction: reaction.reposted,
    "bookmark": lambda reaction: reaction.bookmarked,
}


def event_id(*parts: str) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:32]


def is_import(change: Change[Pair]) -> bool:
    old, new = change.old, change.new
    return new.imported > old.imported or new.friend_imported > old.friend_imported


def of_pair(change: Change[Pair]) -> Iterator[Happened]:
    pair = change.new
    for name, holds in _TIES.items():
        if verb := _verb(change, holds):
            ids = {"user_id": pair.actor_id, "other_user_id": pair.other_id}
            yield _event(change, name, verb, **ids, imported=is_import(change))


def of_reaction(change: Change[Reaction]) -> Iterator[Happened]:
    for name, holds in _REACTIONS.items():
        if verb := _verb(change, holds):
            yield _event(change, name, verb, user_id=change.new.user_id, post_id=change.new.post_id)


def of_post(change: Change[Post]) -> Iterator[Happened]:
    post = change.last
    if post.repost_of:
        return  # Its reaction is the event.
    verbs = [_verb(change, lambda each: bool(each.author_id) and not each.deleted)]
    if not (change.created or change.removed or post.deleted):
        verbs.append("edited" if change.touches("edited_at") else None)
        verbs.append(_verb(change, lambda each: each.removed, "removed", "reinstated"))
    for verb in filter(None, verbs):
        yield _event(
            change,
            "comment" if post.parent_id else "post",
            verb,
            user_id=post.author_id,
            post_id=post.id,
            parent_id=post.parent_id,
            root_id=post.root_id,
            quote_id=post.quote_id,
            community_id=post.community_id,
        )


def of_membership(change: Change[Membership]) -> Iterator[Happened]:
    if change.touches("role"):
        yield _event(
            change,
            "membership",
            _verb(change, lambda each: bool(each.role)) or "changed",
            user_id=change.new.user_id,
            community_id=change.new.community_id,
            role=change.new.role,
            previous_role=change.old.role,
        )


def of_community(change: Change[Community]) -> Iterator[Happened]:
    if verb := _verb(change, lambda each: bool(each.name) and not each.deleted):
        yield _event(change, "community", verb, community_id=change.new.id)


def of_profile(change: Change[Profile]) -> Iterator[Happened]:
    verb = _verb(change, lambda each: bool(each.username) and not each.deleted)
    if not (verb or change.removed or change.new.deleted):
        verb = _verb(change, lambda each: each.suspended, "suspended", "reinstated")
    if verb:
        yield _event(change, "user", verb, user_id=change.new.id)


def _verb(
    change: Change[T], holds: Callable[[T], bool], began: str = "created", ended: str = "deleted"
) -> str | None:
    before, after = holds(change.old), holds(change.new)
    return None if before == after else began if after else ended


def _event(change: Change[Any], name: str, verb: str, **data: Any) -> Happened:
    kind = f"{name}.{verb}"
    return Happened(id=event_id(change.id, kind), type=kind, at=change.at, **data)
