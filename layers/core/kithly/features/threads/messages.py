"""Messages that keep threads up to date."""

from kithly.model.queues import BULK, RANKS
from kithly.platform.runtime.messages import Message


class CommentChanged(Message, queue=RANKS, name="CommentChanged"):
    POST_FIELD = "comment_id"

    comment_id: str
    parent_id: str
    root_id: str


class ClearReplies(Message, queue=BULK, name="ClearReplies"):
    """The root of this post's thread has been deleted."""

    parent_id: str
    past: str | None = None
