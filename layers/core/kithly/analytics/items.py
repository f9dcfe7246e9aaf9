"""Items of analytics."""

from datetime import date
from typing import Self

from kithly.store import Item, Key
from kithly.store.attributes import count


class DailyTotals(Item):
    """A fact, since what was done and later undone leaves nothing else to derive it from."""

    PARTITION, KIND, FACT = "ANALYTICS", "DAY", True

    posts = count()
    comments = count()
    votes = count()
    joins = count()
    leaves = count()
    active_users = count()

    @classmethod
    def key(cls, community_id: str, day: date) -> Key[Self]:
        return cls.at(community_id, day.isoformat())


class Receipt(Item):
    """Says that something has been added to a total. It is written in the same transaction."""

    PARTITION, KIND = "RECEIPT", "RECEIPT"

    @classmethod
    def key(cls, digest: str) -> Key[Self]:
        return cls.at(digest)
