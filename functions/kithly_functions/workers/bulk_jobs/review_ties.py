from kithly.feeds import backfill
from kithly.feeds.items import FeedState, Timeline
from kithly.graph import neighbours
from kithly.graph.items import Neighbours
from kithly.graph.messages import StandingChanged
from kithly.runtime.messages import send
from kithly.runtime.worker import job


@job(StandingChanged, writes=[Neighbours, FeedState, Timeline], sends=[StandingChanged])
def review_ties(changes: list[StandingChanged]) -> None:
    for change in changes:
        follows, next_page = neighbours.review_ties(change)
        backfill.restore(follows)
        send([next_page] if next_page else [])
