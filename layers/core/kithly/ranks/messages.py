"""Messages that keep lists and ranks up to date."""

from typing import Literal

from kithly.runtime.messages import AUDIENCES, Message, Queue
from kithly.store.rankings import EntryNames

RANKS = Queue("ranks", pack=10)

Source = Literal["profile", "contributions", "community"]


class VotesChanged(Message):
    QUEUE = RANKS

    post_id: str
    entries: EntryNames = frozenset()


class PublicPostChanged(Message):
    QUEUE = RANKS

    post_id: str


class Relist(Message):
    """One page of the posts of an account or a community whose visibility has changed."""

    QUEUE = AUDIENCES

    source: Source
    owner_id: str
    past: str | None = None


class ContributionChanged(Message):
    QUEUE = RANKS

    author_id: str
    name: str
