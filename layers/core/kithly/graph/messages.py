"""Messages about the graph."""

from kithly.runtime.messages import Message, Queue

FOLLOWS = Queue("follows", pack=50)


class FollowChanged(Message):
    QUEUE = FOLLOWS

    follower_id: str
    followed_id: str
    since: int
    """When the follow that began, or ended, was made."""
