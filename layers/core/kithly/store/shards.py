"""Newest-first lists that many people write to, spread over several partitions.

DynamoDB cannot split a partition whose sort keys only rise, so it would take 1,000 writes a second.
"""

import zlib
from typing import TypeVar

from kithly.parallel import each
from kithly.store.model import Item
from kithly.store.reads import Rows, query

T = TypeVar("T", bound=Item)

COUNT = 4
"""Part of the stored format."""


def owner(list_name: str, item_name: str) -> str:
    return f"{list_name}:{zlib.crc32(item_name.encode()) % COUNT}"


def list_name(shard_owner: str) -> str:
    return shard_owner.rpartition(":")[0]


def newest(model: type[T], list_name: str, past: str | None, limit: int) -> Rows[T]:
    """One page of the whole list, in one round trip, and eventually consistent."""

    def read(shard: int) -> Rows[T]:
        part = f"{list_name}:{shard}"
        return query(model, part, past=past, limit=limit + 1, descending=True, consistent=False)

    parts = each(read, range(COUNT))
    floor = max(part.stopped_at or "" for part in parts)
    covered = (item for part in parts for item in part.items if item.key_name >= floor)
    items = sorted(covered, key=lambda item: item.key_name, reverse=True)
    if len(items) > limit:
        return Rows(items[:limit], items[limit - 1].key_name)
    return Rows(items, floor or None)
