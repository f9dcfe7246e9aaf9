from kithly.accounts.items import Profile
from kithly.feeds import backfill
from kithly.feeds.items import FeedState, Timeline
from kithly.graph.items import Follower
from kithly.graph.messages import FollowChanged
from kithly.runtime.worker import Worker, job
from kithly.store import edges


@job(FollowChanged, writes=[Follower, Profile, FeedState, Timeline])
def settle_follows(changes: list[FollowChanged]) -> None:
    edges.reconcile(Follower.key(change.followed_id, change.follower_id) for change in changes)
    backfill.settle(changes)


handler = Worker(settle_follows, timeout_seconds=60)
