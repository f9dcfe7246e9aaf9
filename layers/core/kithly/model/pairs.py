"""The relationship between two users."""

from typing import Literal

from kithly.platform.store import Item
from kithly.platform.store.attributes import Integer, flag

Via = Literal["follows", "friends"]


class Pair(Item):
    """All that is between two people, from the actor's side. Absent where there is nothing."""

    PARTITION, KIND, FACT = "PAIRS", "PAIR", True

    following_since = Integer(null=True)
    imported = flag()
    """The follow came from an operator's file, so nobody is notified of it."""
    by_friendship = flag()
    """The follow began with the friendship, and ends with it."""
    requested_at = Integer(null=True)
    friend = flag()
    friend_imported = flag()
    friend_requested_at = Integer(null=True)
    muting = flag()
    blocking = flag()
    blocked_by = flag()

    @property
    def actor_id(self) -> str:
        return self.key_owner

    @property
    def other_id(self) -> str:
        return self.key_name

    @property
    def following(self) -> bool:
        return self.following_since is not None

    @property
    def requested(self) -> bool:
        return self.requested_at is not None

    @property
    def friend_requested(self) -> bool:
        return self.friend_requested_at is not None

    @property
    def blocked(self) -> bool:
        return self.blocking or self.blocked_by

    def connects(self, via: Via) -> bool:
        return self.friend if via == "friends" else self.following
