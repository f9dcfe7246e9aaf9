"""Messages about emoji reactions."""

from kithly.model.queues import POSTS
from kithly.platform.runtime.messages import Message


class EmojiChanged(Message, queue=POSTS, name="EmojiChanged"):
    REPLAYED = False

    user_id: str
    post_id: str
    emoji: str
