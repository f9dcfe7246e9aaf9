"""Items that keep the place of a long command, so that it can be taken up again."""

from typing import Self

from pynamodb.attributes import JSONAttribute, UnicodeAttribute

from kithly.store import Item, Key
from kithly.store.attributes import HexList, Integer, count, flag


class Run(Item):
    """The `verify` or `rebuild` that is under way."""

    PARTITION, KIND = "UPKEEP", "RUN"

    id = UnicodeAttribute()
    segments = Integer()

    @classmethod
    def key(cls, command: str) -> Key[Self]:
        return cls.at(command)


class Share(Item):
    """One segment's part in one pass of a run."""

    PARTITION, KIND = "UPKEEP", "SHARE"

    past = JSONAttribute(null=True)
    """The key that its Scan has reached."""
    scanned = count()
    done = flag()
    attempts = HexList(default=())
    """Names the files of the invocations that moved it on. Any others were repeats."""


class Restoration(Item):
    """Marks a table whose restore has not ended, so that nothing takes it for whole."""

    PARTITION, KIND = "UPKEEP", "RESTORATION"

    backup_id = UnicodeAttribute()
    loaded = flag()
    """Every fact and file is in place, and only the rebuild is left."""
    facts = count()

    @classmethod
    def key(cls) -> Key[Self]:
        return cls.at("restore")
