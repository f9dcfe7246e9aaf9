"""Messages about the graph."""

from kithly.runtime.messages import AUDIENCES, BULK, Message, Queue
from kithly.store.rankings import EntryNames

FOLLOWS = Queue("follows", pack=50)


class FollowChanged(Message):
    QUEUE = FOLLOWS

    follower_id: str
    followed_id: str
    since: int
    """When the follow that began, or ended, was made."""


class ListingChanged(Message):
    QUEUE = FOLLOWS

    flag: str
    """A key of `items.LISTS`."""
    actor_id: str
    other_id: str


class RequestChanged(Message):
    QUEUE = FOLLOWS

    kind: str
    """A key of `items.REQUESTS`."""
    asker_id: str
    asked_id: str
    at: int


class UserNameChanged(Message):
    QUEUE = FOLLOWS

    user_id: str
    name: str


class PopularityChanged(Message):
    QUEUE = FOLLOWS

    user_id: str
    entries: EntryNames = frozenset()


class StandingChanged(Message):
    """An account was suspended or deleted, or is so no longer."""

    QUEUE = BULK

    user_id: str
    followers: bool = False
    """The account's own pairs are done, and `past` is a place among its followers."""
    past: str | None = None


class TurnedPublic(Message):
    QUEUE = AUDIENCES

    user_id: str
    past: str | None = None
