from collections.abc import Iterator

from kithly.features.analytics import counting
from kithly.features.analytics.items import DailyTotals, Receipt
from kithly.features.analytics.messages import CountActivity, activity_in
from kithly.features.communities.lifecycle import of_membership
from kithly.features.posts.lifecycle import of_post
from kithly.features.reactions.lifecycle import of_reaction
from kithly.model import Membership, Post, Reaction
from kithly_functions.jobs import Change, Message, job, route


@route(Post, sends=[CountActivity], announces=True)
def count_posts(change: Change[Post]) -> Iterator[Message]:
    return activity_in(of_post(change))


@route(Reaction, sends=[CountActivity], announces=True)
def count_votes(change: Change[Reaction]) -> Iterator[Message]:
    return activity_in(of_reaction(change))


@route(Membership, sends=[CountActivity], announces=True)
def count_members(change: Change[Membership]) -> Iterator[Message]:
    return activity_in(of_membership(change))


@job(CountActivity, writes=[DailyTotals, Receipt])
def count_activity(activities: list[CountActivity]) -> None:
    counting.count(activities)
