"""Communities and memberships."""

from typing import Literal, cast

from pynamodb.attributes import Attribute, UnicodeAttribute

from kithly.platform.store import Item
from kithly.platform.store.attributes import Integer, count, flag, kept, number, string_set
from kithly.platform.store.edges import Counted

Role = Literal["requested", "member", "moderator", "owner", "banned"]
MEMBERS: tuple[Role, ...] = ("member", "moderator", "owner")
MODERATORS = ("moderator", "owner")


def _role() -> Attribute[Role]:
    return cast("Attribute[Role]", UnicodeAttribute())


class Community(Counted):
    PARTITION, KIND, FACT = "COMMUNITY", "COMMUNITY", True

    name = kept(UnicodeAttribute())
    created_at = kept(Integer())
    private = kept(flag())
    deleted = kept(flag())
    owner_ids = kept(string_set())
    """Changes together with their memberships, so that a condition can keep the last one."""
    pinned_ids = kept(string_set())

    members = count()
    posts = count()

    @property
    def id(self) -> str:
        return self.key_owner


class Membership(Item):
    PARTITION, KIND, FACT = "MEMBERSHIPS", "MEMBERSHIP", True

    role = _role()
    since = number()
    """When they joined, asked or were banned. A change of rank among members keeps it."""

    @property
    def user_id(self) -> str:
        return self.key_owner

    @property
    def community_id(self) -> str:
        return self.key_name
