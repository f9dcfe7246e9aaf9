"""An account's say in who follows it: approving, declining and removing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from kithly.features.accounts import lookup
from kithly.features.graph import follows, pairs, views
from kithly.features.graph.items import FollowRequest
from kithly.features.graph.messages import TurnedPublic
from kithly.model import Pair, Profile
from kithly.platform import store
from kithly.platform.http import Request, problems
from kithly.platform.runtime.messages import send
from kithly.reading import ViewerLoader

_REQUESTS_PER_PAGE = 100


def approve(request: Request, user_id: str) -> views.Relationship:
    asker = lookup.visible_profile(
        ViewerLoader(request.viewer.without_powers(), fresh=True), user_id
    )

    def rule(mine: Pair, theirs: Pair) -> None:
        pairs.refuse_blocked(mine)
        if not theirs.following:
            if not theirs.requested:
                raise problems.not_found("follow request")
            follows.require_room_to_follow(asker)
            pairs.begin_follow(theirs)
        elif follows.may_be_unfinished(theirs):
            theirs.following_since += 1  # Keeps its request from turning it back.

    return views.relationship(*pairs.change(request.user_id, user_id, rule))


def remove(owner_id: str, user_id: str) -> None:
    """Declines a request, or ends a follow."""
    follows.unfollow(user_id, owner_id)


def admit_waiting(user_id: str, past: str | None) -> None:
    """Approves one page of the requests that were waiting when an account turned public."""
    rows = store.query(FollowRequest, user_id, past=past, limit=_REQUESTS_PER_PAGE)
    admit_if_public(rows.items)
    if rows.stopped_at:
        send([TurnedPublic(user_id=user_id, past=rows.stopped_at)])


def admit_if_public(requests: Iterable[FollowRequest]) -> None:
    """Also run on each request once it is listed, since `admit_waiting` may have passed by then."""
    by_asked: dict[str, list[FollowRequest]] = defaultdict(list)
    for request in requests:
        by_asked[request.key_owner].append(request)
    for asked in store.get_many(map(Profile.key, by_asked)).values():
        if not asked.private and not asked.deleted:
            with suppress(store.ConditionFailed):  # It has turned private again.
                _admit(asked, by_asked[asked.id])


def _admit(asked: Profile, requests: Sequence[FollowRequest]) -> None:
    def rule(_: Pair, theirs: Pair) -> None:
        if theirs.requested:
            pairs.begin_follow(theirs)

    is_public = store.check(asked.own_key, store.unset(Profile.private))
    for asker in store.get_many(Profile.key(request.asker_id) for request in requests).values():
        if follows.has_room_to_follow(asker) and not asker.deleted:
            pairs.change(asked.id, asker.id, rule, is_public)
