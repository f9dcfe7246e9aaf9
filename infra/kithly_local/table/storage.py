"""The items, sorted within each partition. Stored items are replaced, never changed."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sortedcontainers import SortedDict

from kithly.platform.store.model import Wire

Address = tuple[str, str]


class Edit(NamedTuple):
    address: Address
    old: Wire | None
    new: Wire | None


def address_of(wire: Wire) -> Address:
    return wire["pk"]["S"], wire["sk"]["S"]


def key_of(address: Address) -> Wire:
    return {"pk": {"S": address[0]}, "sk": {"S": address[1]}}


class Storage:
    def __init__(self, items: Iterable[Wire], on_edits: Callable[[list[Edit]], None]) -> None:
        self._partitions: SortedDict = SortedDict()
        self._on_edits = on_edits
        self.load(items)

    def load(self, items: Iterable[Wire]) -> None:
        """Takes items in as they are, with no journal entry and no stream record."""
        for item in items:
            self._set(address_of(item), item)

    def get(self, address: Address) -> Wire | None:
        partition = self._partitions.get(address[0])
        return partition.get(address[1]) if partition else None

    def size(self) -> int:
        return sum(map(len, self._partitions.values()))

    def apply(self, edits: Iterable[Edit]) -> None:
        """One stream record for each real change, as on AWS."""
        if real := [edit for edit in edits if edit.old != edit.new]:
            self._on_edits(real)
            for edit in real:
                self._set(edit.address, edit.new)

    def between(self, partition: str, low: str, high: str, descending: bool) -> Iterator[Wire]:
        items = self._partitions.get(partition) or SortedDict()
        return (items[name] for name in items.irange(low, high, reverse=descending))

    def scan(self, past: Address = ("", ""), segment: int = 0, segments: int = 1) -> Iterator[Wire]:
        for partition in self._partitions.irange(past[0]):
            if zlib.crc32(partition.encode()) % segments == segment:
                items, after = self._partitions[partition], past[1] if partition == past[0] else ""
                yield from (items[name] for name in items.irange(after, inclusive=(False, True)))

    def _set(self, address: Address, item: Wire | None) -> None:
        partition, name = address
        if item is not None:
            if partition not in self._partitions:
                self._partitions[partition] = SortedDict()
            self._partitions[partition][name] = item
            return
        del self._partitions[partition][name]
        if not self._partitions[partition]:
            del self._partitions[partition]
