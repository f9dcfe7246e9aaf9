"""Bounded rankings of ids by their counts: the one mechanism behind every "best first" list.

A change of count is one write, to a small item of recent changes. When that item is full it is
folded into a packed board for each order. Readers lay the recent changes over the board, so a
ranking is current without the boards being rewritten for each vote.
"""

import heapq
import struct
import zlib
from bisect import bisect, insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kithly import clock, ids, store
from kithly.parallel import each
from kithly.store import Item, Key, cache
from kithly.store.attributes import Binary, count

Counts = tuple[int, int]
"""For and against. A ranking by a single count leaves the second at 0."""
Rank = tuple[float, str]
"""A score and its id, so that ties go to the newer of two timed ids."""
_Entry = tuple[str, Counts]

NO_COUNTS = (0, 0)
FOLD_AT = 36
"""Keeps the item of recent changes within one write unit."""

"""In a window, however its ids age out: the largest first page."""
_MAX_ROUNDS = 12


class _Packed(Item):
    PARTITION = "RANKING"

    entries = Binary(default=b"")
    version = count()


class Recent(_Packed):
    """The latest counts of the ids that have changed since the last fold."""

    KIND = "RECENT"


class Board(_Packed):
    """The best ids in one order, best first, as of the last fold."""

    KIND = "BOARD"


@dataclass(frozen=True)
class Order:
    name: str
    score: Callable[[str, int, int], float]
    window: int | None = None
    """For timed ids: leaves out those older than this."""

    def rank(self, ranked_id: str, counts: Counts = NO_COUNTS) -> Rank:
        return self.score(ranked_id, *counts), ranked_id

    def oldest(self) -> str:
        return ids.time_prefix(clock.now() - self.window) if self.window else ""

    def is_moved(self, ranked_id: str, counts: Counts) -> bool:
        """Boards leave out ids that rank just as they would with no counts."""
        return self.score(ranked_id, *counts) != self.score(ranked_id, *NO_COUNTS)


@dataclass(frozen=True)
class Ranking:
    name: str
    orders: tuple[Order, ...]
    capacity: int
    """Of each board, but for a window's reserve.

    An id that falls off comes back with its next change, so leave some spare.
    """
    id_length: int = ids.ID_LENGTH
    shards: int = 1

    @property
    def reserve(self) -> int:
        """Fixed, so that a board costs no more to read however long its list grows."""
        return self.capacity * 2 // 3

    def recent_key(self, ranked_id: str) -> Key[Recent]:
        return self.recent_keys()[zlib.crc32(ranked_id.encode()) % self.shards]

    def recent_keys(self) -> list[Key[Recent]]:
        return [Recent.at(f"{self.name}:{shard}") for shard in range(self.shards)]

    def board_key(self, order: Order) -> Key[Board]:
        return Board.at(self.name, order.name)

    def item_keys(self) -> list[Key[Any]]:
        return [*self.recent_keys(), *map(self.board_key, self.orders)]

    @property
    def entry_size(self) -> int:
        return self._entry.size

    def pack(self, entries: Iterable[tuple[str, Counts]]) -> bytes:
        pack = self._entry.pack
        return b"".join(pack(bytes.fromhex(ranked_id), *counts) for ranked_id, counts in entries)

    def unpack(self, item: _Packed | None) -> Iterator[tuple[str, Counts]]:
        entries = self._entry.iter_unpack(item.entries if item else b"")
        return ((ranked_id.hex(), (up, down)) for ranked_id, up, down in entries)

    @property
    def _entry(self) -> struct.Struct:
        return struct.Struct(f">{self.id_length // 2}sii")


class Standings:
    """One order of one ranking. It unpacks no more of the board than is asked for."""

    def __init__(self, ranking: Ranking, order: Order, found: Mapping[Key[Any], Any]) -> None:
        self._ranking, self._order = ranking, order
        self._board: Board | None = found.get(ranking.board_key(order))
        shards = (ranking.unpack(found.get(key)) for key in ranking.recent_keys())
        self._recent = {ranked_id: counts for shard in shards for ranked_id, counts in shard}

    def __contains__(self, ranked_id: str) -> bool:
        if ranked_id in self._recent:
            return self._order.is_moved(ranked_id, self._recent[ranked_id])
        return self._board is not None and bytes.fromhex(ranked_id) in self._board.entries

    def best_first(self) -> Iterator[Rank]:
        order, oldest = self._order, self._order.oldest()
        recent = (order.rank(*entry) for entry in self._recent.items() if order.is_moved(*entry))
        folded = (
            order.rank(ranked_id, counts)
            for ranked_id, counts in self._ranking.unpack(self._board)
            if ranked_id not in self._recent
        )
        ranks = heapq.merge(sorted(recent, reverse=True), folded, reverse=True)
        return (rank for rank in ranks if rank[1] >= oldest)


def read(rankings: Sequence[Ranking], order: Order) -> list[Standings]:
    """The standings of each ranking, in one round trip."""
    keys: list[Key[Item]] = []
    for ranking in rankings:
        keys += [ranking.board_key(order), *ranking.recent_keys()]
    found = cache.get_recent(keys)
    return [Standings(ranking, order, found) for ranking in rankings]


def record(
    changed: Iterable[tuple[Ranking, str]], counts_of: Callable[[set[str]], Mapping[str, Counts]]
) -> None:
    """Makes each ranking agree with the counts of the id beside it.

    `counts_of` must read consistently, and leave out ids that are no longer to be ranked.
    """
    pending: dict[tuple[Ranking, Key[Recent]], set[str]] = defaultdict(set)
    for ranking, ranked_id in changed:
        pending[ranking, ranking.recent_key(ranked_id)].add(ranked_id)
    for _ in range(_MAX_ROUNDS):
        stored = store.get_many(key for _, key in pending)
        # Read second, and written even if unchanged: a slower worker's write then always fails.
        counts = counts_of(set().union(*pending.values()))
        writes = {}
        for (ranking, key), ranked_ids in pending.items():
            recent = stored.get(key) or key.new()
            entries = dict(ranking.unpack(recent))
            if len(entries) >= FOLD_AT:
                if not _fold(ranking, recent):
                    continue
                entries = {}
            entries.update((one, counts.get(one, NO_COUNTS)) for one in sorted(ranked_ids))
            writes[ranking, key] = _replace(recent, ranking.pack(entries.items()))
        for shard, written in zip(writes, each(store.try_commit, writes.values()), strict=True):
            if written:
                del pending[shard]
        if not pending:
            return
    raise store.Busy


def _fold(ranking: Ranking, recent: Recent) -> bool:
    """Copies a full item into the boards. Returns False where another worker got in the way."""
    boards = store.get_many(map(ranking.board_key, ranking.orders))
    # Nothing replaces a full item before it is folded. So if it is still there, these boards hold
    # no newer counts than it does.
    current = store.get(recent.own_key)
    if current is None or current.version != recent.version:
        return False
    writes, changes = [], dict(ranking.unpack(recent))
    for order in ranking.orders:
        key = ranking.board_key(order)
        board = boards.get(key) or key.new()
        entries = dict(ranking.unpack(board)) | changes
        if (packed := ranking.pack(_best(ranking, order, entries))) != board.entries:
            writes.append(_replace(board, packed))
    return all(each(store.try_commit, writes))


def _best(ranking: Ranking, order: Order, entries: Mapping[str, Counts]) -> list[_Entry]:
    oldest = order.oldest()
    moved = [entry for entry in entries.items() if entry[0] >= oldest and order.is_moved(*entry)]
    # What falls off is taken to have no counts, so an id that has sunk is kept by where it began.
    moved.sort(key=lambda entry: max(order.rank(*entry), order.rank(entry[0])), reverse=True)
    kept = moved[: ranking.capacity] + (_reserve(ranking, order, moved) if order.window else [])
    return sorted(kept, key=lambda entry: order.rank(*entry), reverse=True)


def _reserve(ranking: Ranking, order: Order, best_first: Sequence[_Entry]) -> list[_Entry]:
    """Of those past the capacity, the ones that can rise highest as others age out.

    An id that is both better and newer stays ahead for good, so it is enough to count those.
    """
    ahead: list[str] = []
    hopeful: list[tuple[int, int]] = []
    for place, (ranked_id, counts) in enumerate(best_first):
        ahead_for_good = len(ahead) - bisect(ahead, ranked_id)
        if place >= ranking.capacity:
            hopeful.append((ahead_for_good, place))
        if order.rank(ranked_id, counts) > order.rank(ranked_id):
            insort(ahead, ranked_id)
    return [best_first[place] for _, place in heapq.nsmallest(ranking.reserve, hopeful)]


def _replace(item: _Packed, entries: bytes) -> store.Write[_Packed]:
    successor = item.own_key.new(entries=entries, version=item.version + 1)
    return store.put(successor, store.equal(_Packed.version, item.version))
