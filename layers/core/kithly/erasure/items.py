"""The item of an erasure that is under way."""

from typing import Self

from pynamodb.attributes import UnicodeAttribute

from kithly.store import Item, Key
from kithly.store.attributes import Integer, count


class Erasure(Item):
    """Keeps the sweep's place, so that repeated messages share the work and do not multiply it."""

    PARTITION, KIND = "ERASURE", "ERASURE"

    stage = count()
    past = UnicodeAttribute(null=True)
    last_pass_at = Integer(null=True)
    """Set once the first pass is over."""

    @classmethod
    def key(cls, user_id: str) -> Key[Self]:
        return cls.at(user_id)

    @property
    def user_id(self) -> str:
        return self.key_owner
