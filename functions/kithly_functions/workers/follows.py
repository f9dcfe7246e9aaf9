from kithly.accounts.items import Profile
from kithly.erasure import stragglers
from kithly.feeds import backfill
from kithly.feeds.items import FeedState, Timeline
from kithly.graph import followers, neighbours
from kithly.graph.items import (
    LISTS,
    REQUESTS,
    Follower,
    FollowRequest,
    Friend,
    Muted,
    Muter,
    Neighbours,
    Pair,
    RankedAccount,
    UserName,
)
from kithly.graph.messages import (
    FollowChanged,
    ListingChanged,
    PopularityChanged,
    RequestChanged,
    UserNameChanged,
)
from kithly.runtime.worker import Worker, job
from kithly.store import edges, rankings


@job(FollowChanged, writes=[Follower, Pair, Profile, FeedState, Timeline, Neighbours])
def settle_follows(changes: list[FollowChanged]) -> None:
    stragglers.reconcile(Follower.key(change.followed_id, change.follower_id) for change in changes)
    neighbours.reconcile("follows", ((each.follower_id, each.followed_id) for each in changes))
    backfill.settle(changes)


@job(ListingChanged, writes=[*LISTS.values(), Muter, Pair, Profile, Neighbours])
def settle_listings(changes: list[ListingChanged]) -> None:
    edges.reconcile(LISTS[each.flag].key(each.actor_id, each.other_id) for each in changes)
    mutes = (each for each in changes if each.flag == Muted.FLAG)
    stragglers.reconcile(Muter.key(each.other_id, each.actor_id) for each in mutes)
    friends = [each for each in changes if each.flag == Friend.FLAG]
    neighbours.reconcile("friends", ((each.actor_id, each.other_id) for each in friends))


@job(RequestChanged, writes=[*REQUESTS.values(), Pair, FeedState])
def settle_requests(changes: list[RequestChanged]) -> None:
    keys = [REQUESTS[each.kind].key(each.asked_id, each.asker_id, each.at) for each in changes]
    stragglers.reconcile(keys)
    requests = (key.new() for key in keys)
    followers.admit_if_public(each for each in requests if isinstance(each, FollowRequest))


@job(UserNameChanged, writes=[UserName])
def settle_names(changes: list[UserNameChanged]) -> None:
    edges.reconcile(UserName.key(change.name, change.user_id) for change in changes)


@job(PopularityChanged, writes=[RankedAccount])
def rank_accounts(changes: list[PopularityChanged]) -> None:
    rankings.refile(RankedAccount, ((change.user_id, change.entries) for change in changes))


handler = Worker(
    settle_follows,
    settle_listings,
    settle_requests,
    settle_names,
    rank_accounts,
    timeout_seconds=60,
)
