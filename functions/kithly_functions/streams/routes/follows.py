from collections.abc import Iterator

from kithly.accounts.items import Profile
from kithly.graph.items import LISTS, REQUESTS, Pair, RankedAccount, UserName
from kithly.graph.messages import (
    FollowChanged,
    ListingChanged,
    PopularityChanged,
    RequestChanged,
    StandingChanged,
    TurnedPublic,
    UserNameChanged,
)
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Pair, sends=[FollowChanged])
def follow_changed(change: Change[Pair]) -> Iterator[Message]:
    pair = change.new
    if change.touches("following_since"):
        since = pair.following_since or change.old.following_since
        yield FollowChanged(follower_id=pair.actor_id, followed_id=pair.other_id, since=since)


@route(Pair, sends=[ListingChanged])
def listing_changed(change: Change[Pair]) -> Iterator[Message]:
    for flag in filter(change.touches, LISTS):
        yield ListingChanged(flag=flag, actor_id=change.new.actor_id, other_id=change.new.other_id)


@route(Pair, sends=[RequestChanged])
def request_changed(change: Change[Pair]) -> Iterator[Message]:
    pair = change.new
    for kind in filter(change.touches, REQUESTS):
        for at in filter(None, (getattr(change.old, kind), getattr(pair, kind))):
            yield RequestChanged(kind=kind, asker_id=pair.actor_id, asked_id=pair.other_id, at=at)


@route(Profile, sends=[TurnedPublic])
def turned_public(change: Change[Profile]) -> Iterator[Message]:
    if change.old.private and not change.new.private and not change.removed:
        yield TurnedPublic(user_id=change.new.id)


@route(Profile, sends=[UserNameChanged])
def renamed(change: Change[Profile]) -> Iterator[Message]:
    for name in UserName.changed_names(change.old, change.new):
        yield UserNameChanged(user_id=change.new.id, name=name)


@route(Profile, sends=[StandingChanged])
def standing_changed(change: Change[Profile]) -> Iterator[Message]:
    if change.touches("suspended", "deleted"):
        yield StandingChanged(user_id=change.new.id)


@route(Profile, sends=[PopularityChanged])
def popularity_changed(change: Change[Profile]) -> Iterator[Message]:
    if entries := RankedAccount.changed(change.old, change.new):
        yield PopularityChanged(user_id=change.new.id, entries=entries)
