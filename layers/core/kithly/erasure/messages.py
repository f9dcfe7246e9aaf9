"""Messages about erasure."""

from kithly.runtime.messages import BULK, Message


class EraseAccount(Message):
    """Starts the sweep of a deleted account, or starts it again."""

    QUEUE = BULK

    user_id: str


class ContinueErasure(Message):
    QUEUE = BULK

    user_id: str
