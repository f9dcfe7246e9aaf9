"""Messages that keep home feeds up to date."""

from kithly.runtime.messages import AUDIENCES, Message, Queue

OUTBOXES = Queue("outboxes", max_concurrency=10)
FANOUT = Queue("fanout", batch_size=1, max_concurrency=50)


class ProfilePostChanged(Message):
    QUEUE = OUTBOXES

    post_id: str


class AuthorGrew(Message):
    QUEUE = OUTBOXES

    author_id: str


class Deliver(Message):
    QUEUE = FANOUT

    entry: str
    reader_ids: tuple[str, ...]


class PushOnward(Message):
    """The next page of an author's followers."""

    QUEUE = AUDIENCES

    author_id: str
    entries: tuple[str, ...]
    past: str


class AnnouncePull(Message):
    QUEUE = AUDIENCES

    author_id: str
