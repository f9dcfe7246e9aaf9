from collections.abc import Iterator

from kithly.graph.items import Pair
from kithly.graph.messages import FollowChanged
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Pair, sends=[FollowChanged])
def follow_changed(change: Change[Pair]) -> Iterator[Message]:
    pair = change.new
    if change.touches("following_since"):
        since = pair.following_since or change.old.following_since
        yield FollowChanged(follower_id=pair.actor_id, followed_id=pair.other_id, since=since)
