"""Shortest paths, by a search from both ends that grows whichever side is cheaper.

The search trusts the packed lists, and takes people whom it has not met to be open. The paths that
it finds are then confirmed, and where none holds it runs again on what it has learned.
"""

from collections.abc import Sequence
from itertools import chain, pairwise, repeat
from math import inf
from typing import NamedTuple

from kithly.features.graph.items import Direction
from kithly.features.graph.reader import Graph

Path = tuple[str, ...]
Level = dict[str, str]
"""The users at one distance from the search's root, each with its predecessor."""

_PATHS_TO_CONFIRM = (1, 8, 32, 64, 64, 64)
"""For each target, on each attempt. The first path nearly always holds."""


class Found(NamedTuple):
    path: Path | None
    exact: bool
    """There is no shorter path or, without one, no path within the limit."""


class _Side:
    """One side of a bidirectional breadth-first search."""

    def __init__(self, graph: Graph, direction: Direction, root: str) -> None:
        self._graph, self._direction, self._root = graph, direction, root
        self.levels: list[Level] = [{root: root}]
        self.is_whole = True
        self.proven: float = 0
        """Nobody within this many steps has been missed."""

    @classmethod
    def from_caller(cls, graph: Graph) -> "_Side":
        side = cls(graph, graph.outward, graph.me)
        side._advance(dict.fromkeys(graph.first_degree, graph.me), graph.exact)
        return side

    @property
    def frontier(self) -> Level:
        return self.levels[-1]

    @property
    def cost(self) -> int:
        """The lists still to be read before it can grow."""
        return len(self.frontier) - len(self._at_hand())

    @property
    def can_grow_whole(self) -> bool:
        return self.is_whole and self._graph.can_read(self.cost)

    def grow(self) -> None:
        graph, reached = self._graph, Level()
        graph.read(self._direction, self.frontier)
        is_whole = self.cost == 0
        for user_id in sorted(self._at_hand()):
            if user_id == self._root or user_id not in graph.closed:
                neighbours = graph.neighbours(self._direction, user_id)
                is_whole = is_whole and neighbours is not None
                reached.update(zip(neighbours or (), repeat(user_id)))
        for level in self.levels:
            for user_id in reached.keys() & level.keys():
                del reached[user_id]
        self._advance(reached, is_whole)

    def trail(self, user_id: str, depth: int) -> Path:
        """From someone who has been reached, back to the root."""
        return (user_id, *(self.trail(self.levels[depth][user_id], depth - 1) if depth else ()))

    def _at_hand(self) -> set[str]:
        return self.frontier.keys() & self._graph.already_read(self._direction)

    def _advance(self, level: Level, is_whole: bool) -> None:
        self.levels.append(level)
        self.is_whole = self.is_whole and is_whole
        if self.is_whole:
            self.proven = len(self.levels) - 1 if level else inf


def shortest(
    graph: Graph, targets: Sequence[str], limit: int, *, to_show: bool = False
) -> dict[str, Found]:
    """From the caller to each of these visible users, in `limit` steps at most."""
    found = {graph.me: Found((graph.me,), True)} if graph.me in targets else {}
    for tried in _PATHS_TO_CONFIRM:
        forward = _Side.from_caller(graph)
        searches = {
            target: _search(graph, forward, target, limit)
            for target in targets
            if target not in found
        }
        candidates = (path for paths, _ in searches.values() for path in paths[:tried])
        ties = {tie for path in candidates for tie in pairwise(path)}
        live_edges = graph.confirm(ties, to_show=chain(*ties) if to_show else ())
        for target, (paths, exact) in searches.items():
            holding = [path for path in paths[:tried] if live_edges.issuperset(pairwise(path))]
            if holding or not paths:
                found[target] = Found(holding[0] if holding else None, exact)
        if len(found) == len(targets):
            break
    return {target: found.get(target, Found(None, False)) for target in targets}


def _search(graph: Graph, forward: _Side, target: str, limit: int) -> tuple[list[Path], bool]:
    """The shortest paths that the lists suggest, and whether the search was thorough."""
    backward = _Side(graph, graph.inward, target)
    while True:
        paths = _meetings(graph, forward, backward, target, limit)
        steps = len(paths[0]) - 1 if paths else limit + 1
        if steps <= forward.proven + backward.proven + 1:
            return paths, True
        sides = [
            side for side in (forward, backward) if side.frontier and len(side.levels) <= limit
        ]
        # A side that skipped a list can still find a path, but cannot prove it the shortest.
        sides = [side for side in sides if side.can_grow_whole] or ([] if paths else sides)
        if not sides:
            return paths, False
        min(sides, key=lambda side: (side.cost, len(side.frontier))).grow()


def _meetings(graph: Graph, forward: _Side, backward: _Side, target: str, limit: int) -> list[Path]:
    for steps in range(1, limit + 1):
        paths = {
            forward.trail(user_id, ahead)[::-1] + backward.trail(user_id, behind)[1:]
            for ahead, level in enumerate(forward.levels)
            if 0 <= (behind := steps - ahead) < len(backward.levels)
            for user_id in level.keys() & backward.levels[behind].keys()
            if user_id == target or user_id not in graph.closed
        }
        if paths:
            return sorted(paths)
    return []
