from collections.abc import Iterator

from kithly.features.graph import followers
from kithly.features.graph.items import REQUESTS, FollowRequest
from kithly.features.graph.messages import RequestChanged, TurnedPublic
from kithly.lifecycle.erase import stragglers
from kithly.model import FeedState, Pair, Profile
from kithly_functions.jobs import Change, Message, job, route, single_job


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


@single_job(TurnedPublic, writes=[Pair, FeedState], sends=[TurnedPublic])
def admit_waiting(account: TurnedPublic) -> None:
    followers.admit_waiting(account.user_id, account.past)


@job(RequestChanged, writes=[*REQUESTS.values(), Pair, FeedState])
def settle_requests(changes: list[RequestChanged]) -> None:
    keys = [REQUESTS[each.kind].key(each.asked_id, each.asker_id, each.at) for each in changes]
    stragglers.reconcile(keys)
    requests = (key.new() for key in keys)
    followers.admit_if_public(each for each in requests if isinstance(each, FollowRequest))
