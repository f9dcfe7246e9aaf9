from collections.abc import Iterator

from kithly.analytics.messages import CountActivity, activity_in
from kithly.communities.items import Membership
from kithly.events import changes
from kithly.posts.items import Post, Reaction
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Post, sends=[CountActivity], announces=True)
def count_posts(change: Change[Post]) -> Iterator[Message]:
    return activity_in(changes.of_post(change))


@route(Reaction, sends=[CountActivity], announces=True)
def count_votes(change: Change[Reaction]) -> Iterator[Message]:
    return activity_in(changes.of_reaction(change))


@route(Membership, sends=[CountActivity], announces=True)
def count_members(change: Change[Membership]) -> Iterator[Message]:
    return activity_in(changes.of_membership(change))
