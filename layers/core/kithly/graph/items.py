"""Items of the graph."""

from typing import Self

from kithly.accounts.items import Profile
from kithly.store import Item, Key
from kithly.store.attributes import Integer, flag
from kithly.store.edges import ReverseEdge, Tally, tally


class Pair(Item):
    """All that is between two people, from the actor's side. Absent where there is nothing."""

    PARTITION, KIND, FACT = "PAIRS", "PAIR", True

    following_since = Integer(null=True)
    imported = flag()
    """The follow came from an operator's file, so nobody is notified of it."""
    requested_at = Integer(null=True)
    friend = flag()
    friend_requested_at = Integer(null=True)
    muting = flag()
    blocking = flag()
    blocked_by = flag()

    @classmethod
    def key(cls, actor_id: str, other_id: str) -> Key[Self]:
        return cls.at(actor_id, other_id)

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
    def blocked(self) -> bool:
        return self.blocking or self.blocked_by


class Follower(ReverseEdge):
    PARTITION, KIND = "FOLLOWERS", "FOLLOWER"

    @classmethod
    def key(cls, followed_id: str, follower_id: str) -> Key[Self]:
        return cls.at(followed_id, follower_id)

    @property
    def follower_id(self) -> str:
        return self.key_name

    @classmethod
    def fact_of(cls, key: Key[Self]) -> Key[Pair]:
        return Pair.key(key.name, key.owner)

    @classmethod
    def implied_by(cls, key: Key[Self], fact: Pair) -> Self | None:
        return key.new() if fact.following else None

    def tallies(self) -> list[Tally]:
        return [
            tally(Profile.key(self.key_owner), Profile.followers),
            tally(Profile.key(self.follower_id), Profile.following),
        ]
