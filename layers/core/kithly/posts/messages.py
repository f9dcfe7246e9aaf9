"""Messages about posts."""

from kithly.runtime.messages import BULK, Message, Queue

POSTS = Queue("posts", pack=50)


class ReactionChanged(Message):
    QUEUE = POSTS

    user_id: str
    post_id: str


class ClearReactions(Message):
    """The post has been deleted."""

    QUEUE = BULK

    post_id: str
    past: str | None = None
