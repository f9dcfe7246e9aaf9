"""Messages about erasure."""

from kithly.runtime.messages import BULK, Message


class EraseAccount(Message):
    """One page of the clean-up after an account's deletion."""

    QUEUE = BULK

    user_id: str
    is_last_pass: bool = False
    stage: int = 0
    past: str | None = None
