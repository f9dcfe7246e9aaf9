"""Search by the start of a name, for users and communities.

Each name is an entry, `<folded name>\\t<id>`, in a partition chosen by its first character and by
its id: names that all begin alike, as imported ones do, are still spread.
"""

import re
import unicodedata
from collections.abc import Iterable
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field

from kithly import ids, store
from kithly.parallel import each
from kithly.store import Item, Key, Rows
from kithly.store.edges import ReverseEdge

Prefix = Annotated[
    str, Field(min_length=1, max_length=100, description="The start of a name, in any case.")
]

_SHARDS = 4
_INDEXED_CHARACTERS = 64
_ACCENTS = re.compile("[\u0300-\u036f]")


class NameEntry(ReverseEdge):
    """Subclasses say which item an id belongs to, and what it is called."""

    @classmethod
    def subject_key(cls, subject_id: str) -> Key[Item]:
        raise NotImplementedError

    @classmethod
    def names_of(cls, subject: Any) -> Iterable[str]:
        """Empty for a subject that is deleted, or blank as a stream's missing image is."""
        raise NotImplementedError

    @classmethod
    def key(cls, name: str, subject_id: str) -> Key[Self]:
        folded = fold(name)[:_INDEXED_CHARACTERS]
        shard = int(subject_id, 16) % _SHARDS
        return cls.at(_partition(folded, shard), f"{folded}\t{subject_id}")

    @classmethod
    def changed_names(cls, old: Item, new: Item) -> list[str]:
        """The names whose entries need reconciling after this change to their subject."""
        return sorted(set(cls.names_of(old)) ^ set(cls.names_of(new)))

    @property
    def subject_id(self) -> str:
        return self.key_name[-ids.ID_LENGTH :]

    def is_first_match(self, subject: Item, prefix: str) -> bool:
        """False for a name since given up, and for a subject's further names that match too."""
        names = (name for name in self.names_of(subject) if fold(name).startswith(fold(prefix)))
        matches = (self.key(name, self.subject_id).name for name in names)
        return self.key_name == min(matches, default=None)

    @classmethod
    def keys_for(cls, fact: Item) -> list[Key[Self]]:
        return [cls.key(name, fact.key_owner) for name in cls.names_of(fact)]

    @classmethod
    def fact_of(cls, key: Key[Self]) -> Key[Item]:
        return cls.subject_key(key.name[-ids.ID_LENGTH :])

    @classmethod
    def implied_by(cls, key: Key[Self], fact: Item) -> Self | None:
        return key.new() if key in cls.keys_for(fact) else None


T = TypeVar("T", bound=NameEntry)


def fold(name: str) -> str:
    """Ignores case, Latin accents, letter width and runs of spaces."""
    decomposed = unicodedata.normalize("NFKD", name).casefold()
    return " ".join(_ACCENTS.sub("", decomposed).split())


def starting_with(model: type[T], prefix: str, *, limit: int, past: str | None) -> Rows[T]:
    """One page of entries, by name, in one round trip. Show those that are `is_first_match`."""
    if not (start := fold(prefix)[:_INDEXED_CHARACTERS]):
        return Rows([], None)
    shards = each(
        lambda owner: store.query(
            model, owner, prefix=start, past=past, limit=limit + 1, consistent=False
        ),
        (_partition(start, shard) for shard in range(_SHARDS)),
    )
    entries = sorted((entry for rows in shards for entry in rows.items), key=lambda e: e.key_name)
    return Rows(entries[:limit], entries[limit - 1].key_name if len(entries) > limit else None)


def _partition(folded: str, shard: int) -> str:
    return f"{folded[:1]}:{shard}"
