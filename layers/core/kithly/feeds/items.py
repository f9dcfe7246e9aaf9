"""Items of the home feed. All are derived."""

from typing import NamedTuple, Self

from pynamodb.attributes import JSONAttribute, UnicodeAttribute

from kithly import store
from kithly.store import Item, Key
from kithly.store.attributes import HexList, count, flag, string_set

PUSHED, SWITCHING, PULLED = "pushed", "switching", "pulled"


class Arrival(NamedTuple):
    """What one write added to an outbox: everything `above` an id, and any `late` entries."""

    at: int
    above: str
    late: list[str]


class Outbox(Item):
    """An author's newest entries in one small item, so that many authors load in one batch."""

    PARTITION, KIND = "OUTBOX", "OUTBOX"

    entries = HexList(default=())
    floor = UnicodeAttribute(default="")
    """Every entry from this id up is here. Older ones are read from the author's posts."""
    top = UnicodeAttribute(default="")
    """The newest id that it has held, deleted or not."""
    arrivals = JSONAttribute(default=())
    mode = UnicodeAttribute(default=PUSHED)
    announced_to = UnicodeAttribute(null=True)
    """While switching: the last follower who has been told."""
    version = count()

    @classmethod
    def key(cls, author_id: str) -> Key[Self]:
        return cls.at(author_id)

    @property
    def author_id(self) -> str:
        return self.key_owner


class FeedState(Item):
    """A reader's lease, and their pull set: the authors whose outboxes they read for themselves."""

    PARTITION, KIND = "FEED", "STATE"

    lease = UnicodeAttribute(null=True)
    """A random name, new with each rebuild."""
    leased_at = count()
    leased_until = count()
    ready = flag()
    timeline_version = UnicodeAttribute(null=True)
    """Written with the timeline, so that a half-price read of it can be checked."""
    pair_count = count()
    """As of the rebuild: a hint for how to read the reader's pairs."""
    crowded = flag()
    """The rebuild took the reader's follows from their packed list: see `graph.ties`."""
    pulled = string_set()
    new_follows = string_set()
    """`<author id>:<following since>`, pulled until a worker has backfilled that follow."""

    @classmethod
    def key(cls, reader_id: str) -> Key[Self]:
        return cls.at(reader_id)

    @staticmethod
    def new_follow(author_id: str, since: int) -> str:
        return f"{author_id}:{since}"

    @classmethod
    def note_new_follow(cls, reader_id: str, author_id: str, since: int) -> store.Write[Self]:
        """Goes with every follow that a request makes, so that it shows in the next read."""
        noted = cls.new_follows.add({cls.new_follow(author_id, since)})
        return store.update(cls.key(reader_id), noted, when=None)

    @property
    def reader_id(self) -> str:
        return self.key_owner

    @property
    def newly_followed(self) -> set[str]:
        return {each.partition(":")[0] for each in self.new_follows}

    @property
    def pull_set(self) -> set[str]:
        return {*self.pulled, *self.newly_followed}

    def new_follows_before(self, moment: int) -> set[str]:
        return {each for each in self.new_follows if int(each.partition(":")[2]) < moment}


class Timeline(Item):
    """The entries that a rebuild, and any backfills since, have found for a reader."""

    PARTITION, KIND = "FEED", "TIMELINE"

    entries = HexList(default=())
    floor = UnicodeAttribute(default="")
    version = UnicodeAttribute()

    @classmethod
    def key(cls, reader_id: str) -> Key[Self]:
        return cls.at(reader_id)


class Delivery(Item):
    """One entry pushed to one reader."""

    PARTITION, KIND = "FEED", "DELIVERY"

    @classmethod
    def key(cls, reader_id: str, entry: str) -> Key[Self]:
        return cls.at(reader_id, entry)

    @property
    def entry(self) -> str:
        return self.key_name
