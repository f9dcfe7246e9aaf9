"""Events, and the queues that carry them."""

from kithly.runtime.messages import Message, Queue

EVENTS = Queue("events", batch_size=1000, window_seconds=60, pack=200, max_concurrency=2)
"""The window makes for few, large files."""

_RETRY_SECONDS = (5, 30, 120, 600, 1800, 3600, 2 * 3600, 4 * 3600, 8 * 3600)
WEBHOOKS = Queue("webhooks", max_receives=len(_RETRY_SECONDS) + 1, retry_seconds=_RETRY_SECONDS)


class Happened(Message):
    """An event. It holds ids and no text, and every delivery of it is the same."""

    QUEUE = EVENTS

    id: str
    type: str
    at: int
    user_id: str | None = None
    """Whose follow, post, reaction or membership it is, whoever changed it."""
    other_user_id: str | None = None
    post_id: str | None = None
    parent_id: str | None = None
    root_id: str | None = None
    quote_id: str | None = None
    community_id: str | None = None
    role: str | None = None
    previous_role: str | None = None
    imported: bool = False

    def data(self) -> dict[str, str | bool]:
        return self.model_dump(exclude={"id", "type", "at"}, exclude_defaults=True)


class SendEvent(Message):
    QUEUE = WEBHOOKS

    event: Happened
