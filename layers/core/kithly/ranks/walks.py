"""Walking a list of posts in any order.

Posts with no votes are newest first in every order, so they need no place in a ranking. A walk
merges the newest-first list, for those, with the standings of the rest.
"""

import heapq
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from math import inf
from typing import Any, NamedTuple, TypeVar

from kithly import store
from kithly.feeds import runs
from kithly.feeds.runs import NEWEST, Run
from kithly.http.served import MAX_SERVED, Served
from kithly.ranks.orders import NEW
from kithly.store import Item, Rows
from kithly.store.boards import Order, Standings

T = TypeVar("T", bound=Item)

_SPARE_ROWS, _SPARE_ROWS_LATER = 10, 100


class Position(NamedTuple):
    before: str = NEWEST
    """Where the newest-first list goes on."""
    served: Served = Served()

    @classmethod
    def from_json(cls, given: Any) -> "Position":
        return cls(given[0], Served.from_text(given[1])) if given else cls()

    def to_json(self) -> list[str]:
        return [self.before, self.served.to_text()]

    def order(self, asked: Order) -> Order:
        """Once a cursor can remember no more, whatever is left follows newest first."""
        return asked if len(self.served) < MAX_SERVED else NEW

    def rows_for(self, limit: int) -> int:
        """How much of the newest-first list to read: some of it will have votes, or be served."""
        return limit + (_SPARE_ROWS_LATER if self.served else _SPARE_ROWS)

    def read(self, model: type[T], owner: str, rows: int) -> Rows[T]:
        return store.query(
            model, owner, past=self.before, limit=rows, descending=True, consistent=False
        )


def run_of(rows: Rows[T]) -> Run:
    """For lists whose items are named by post id."""
    return Run([item.key_name for item in rows.items], rows.stopped_at or "")


@dataclass(frozen=True)
class Walk:
    order: Order
    position: Position
    newest: Sequence[Run]
    standings: Sequence[Standings]
    pinned: Collection[str] = ()

    def take(self, limit: int) -> tuple[list[str], Position | None]:
        """The next ids, and where to go on: None at the end of the list."""
        before, served = self.position
        if self.order is not NEW:
            limit = min(limit, MAX_SERVED - len(served))
        listed, floor = self._listed()
        unranked = [
            post_id
            for post_id in listed
            if post_id not in served and not any(post_id in each for each in self.standings)
        ]
        found = list(islice(self._best_first(unranked, floor), limit + 1))
        taken = found[:limit]
        if len(found) <= limit and not floor:
            return taken, None
        if self.order is not NEW and len(served := served.plus(taken)) == MAX_SERVED:
            return taken, Position(NEWEST, served)
        waiting = set(unranked).difference(taken)
        passed = [before, *takewhile(lambda post_id: post_id not in waiting, listed)]
        return taken, Position(passed[-1] if waiting or not floor else floor, served)

    def _listed(self) -> Run:
        count = sum(len(run.entries) for run in self.newest)
        listed, floor = runs.merge(self.newest, self.position.before, count)
        oldest = self.order.oldest()
        return Run([each for each in listed if each >= oldest], floor if floor > oldest else "")

    def _best_first(self, unranked: Sequence[str], floor: str) -> Iterator[str]:
        ranks = heapq.merge(
            sorted(((inf, post_id) for post_id in self.pinned), reverse=True),
            map(self.order.rank, unranked),
            *(each.best_first() for each in self.standings),
            reverse=True,
        )
        # Posts in the part of the list that has not been read could outrank anything below this.
        lowest = self.order.rank(floor) if floor else (-inf, "")
        found = set()
        for _, post_id in takewhile(lambda rank: rank >= lowest, ranks):
            if post_id not in found and post_id not in self.position.served:
                found.add(post_id)
                yield post_id
