"""Items of analytics."""

from datetime import date
from typing import Self

from kithly.platform.store import Item, Key
from kithly.platform.store.attributes import number


class DailyTotals(Item):
    """A fact, since what was done and later undone leaves nothing else to derive it from."""

    PARTITION, KIND, FACT = "ANALYTICS", "DAY", True

    posts = number()
    comments = number()
    votes = number()
    joins = number()
    leaves = number()
    active_users = number()

    @classmethod
    def key(cls, community_id: str, day: date) -> Key[Self]:
        return cls.at(community_id, day.isoformat())


class Receipt(Item):
    """Says that something has been added to a total. It is written in the same transaction."""

    PARTITION, KIND = "RECEIPT", "RECEIPT"
