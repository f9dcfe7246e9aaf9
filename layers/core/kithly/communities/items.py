"""Items of communities."""

from typing import Literal, Self

from pynamodb.attributes import UnicodeAttribute

from kithly.store import Item, Key
from kithly.store.attributes import flag
from kithly.store.edges import Counted

Role = Literal["requested", "member", "moderator", "owner", "banned"]
MEMBERS = ("member", "moderator", "owner")
MODERATORS = ("moderator", "owner")


class Community(Counted):
    PARTITION, KIND, FACT = "COMMUNITY", "COMMUNITY", True

    name = UnicodeAttribute()
    private = flag()
    deleted = flag()

    @classmethod
    def key(cls, community_id: str) -> Key[Self]:
        return cls.at(community_id)

    @property
    def id(self) -> str:
        return self.key_owner


class Membership(Item):
    PARTITION, KIND, FACT = "MEMBERSHIPS", "MEMBERSHIP", True

    role = UnicodeAttribute()

    @classmethod
    def key(cls, user_id: str, community_id: str) -> Key[Self]:
        return cls.at(user_id, community_id)

    @property
    def user_id(self) -> str:
        return self.key_owner

    @property
    def community_id(self) -> str:
        return self.key_name
