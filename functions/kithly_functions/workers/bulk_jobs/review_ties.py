from kithly.graph import neighbours
from kithly.graph.items import Neighbours
from kithly.graph.messages import StandingChanged
from kithly.runtime.worker import job


@job(StandingChanged, writes=[Neighbours], sends=[StandingChanged])
def review_ties(changes: list[StandingChanged]) -> None:
    for change in changes:
        neighbours.review_ties(change)
