"""Messages about reactions."""

from kithly.model.queues import BULK, POSTS
from kithly.platform.runtime.messages import Message


class ReactionChanged(Message, queue=POSTS, name="ReactionChanged"):
    REPLAYED = False

    user_id: str
    post_id: str


class ClearReactions(Message, queue=BULK, name="ClearReactions"):
    """The post has been deleted."""

    post_id: str
    past: str | None = None
