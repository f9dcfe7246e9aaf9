"""Messages that keep threads up to date."""

from kithly.ranks.messages import RANKS
from kithly.runtime.messages import BULK, Message


class CommentChanged(Message):
    QUEUE = RANKS

    comment_id: str
    parent_id: str
    root_id: str


class ClearReplies(Message):
    """The root of this post's thread has been deleted."""

    QUEUE = BULK

    parent_id: str
    past: str | None = None
