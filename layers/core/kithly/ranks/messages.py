"""Messages that keep lists and ranks up to date."""

from kithly.runtime.messages import Message, Queue

RANKS = Queue("ranks", pack=10)


class VotesChanged(Message):
    QUEUE = RANKS

    post_id: str
    parent_id: str | None = None
    community_id: str | None = None


class PublicPostChanged(Message):
    QUEUE = RANKS

    post_id: str
    community_id: str | None = None


class ContributionChanged(Message):
    QUEUE = RANKS

    author_id: str
    name: str
