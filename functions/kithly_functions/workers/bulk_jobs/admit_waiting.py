from kithly.feeds.items import FeedState
from kithly.graph import followers
from kithly.graph.items import Pair
from kithly.graph.messages import TurnedPublic
from kithly.runtime.worker import job


@job(TurnedPublic, writes=[Pair, FeedState], sends=[TurnedPublic])
def admit_waiting(accounts: list[TurnedPublic]) -> None:
    for account in accounts:
        followers.admit_waiting(account.user_id, account.past)
