"""Shortest paths, by a search from both ends that grows whichever side is cheaper.

The search trusts the packed lists, and takes people whom it has not met to be open. The paths that
it finds are then confirmed, and where none holds it runs again on what it has learned.
"""

from collections.abc import Sequence
from itertools import chain, pairwise
from math import inf
from typing import NamedTuple

from kithly.graph.items import Direction
from kithly.graph.reader import Graph

Path = tuple[str, ...]

_PATHS_TO_CONFIRM = (1, 8, 32, 64, 64, 64)
"""For each target, on each attempt. The first path nearly always holds."""


class Found(NamedTuple):
    path: Path | None
    exact: bool
    """There is no shorter path or, without one, no path within the limit."""


class _Side:
    """Everyone reached from one end, a level at a time."""

    def __init__(self, graph: Graph, direction: Direction, root: str) -> None:
        self._graph, self._direction, self._root = graph, direction, root
        self.parents: dict[str, str | None] = {root: None}
        self.frontier = [root]
        self.depth = 0
        self.is_whole = True
        self.proven: float = 0
        """Nobody within this many steps has been missed."""

    @classmethod
    def from_caller(cls, graph: Graph) -> "_Side":
        side = cls(graph, graph.outward, graph.me)
        side.parents.update(dict.fromkeys(graph.first_degree, graph.me))
        side._advance(graph.first_degree, graph.exact)
        return side

    @property
    def cost(self) -> int:
        return len(self._graph.unread(self._direction, self.frontier))

    @property
    def can_grow_whole(self) -> bool:
        return self.is_whole and self._graph.can_read(self.cost)

    def grow(self) -> None:
        graph, parents, reached, is_whole = self._graph, self.parents, list[str](), True
        graph.read(self._direction, self.frontier)
        for user_id in self.frontier:
            if user_id in graph.closed and user_id != self._root:
                continue
            if (neighbours := graph.neighbours(self._direction, user_id)) is None:
                is_whole = False
                continue
            new = [each for each in neighbours if each not in parents]
            parents.update(dict.fromkeys(new, user_id))
            reached += new
        self._advance(reached, is_whole)

    def trail(self, user_id: str) -> Path:
        """From someone who has been reached, back to the root."""
        parent = self.parents[user_id]
        return (user_id, *(self.trail(parent) if parent else ()))

    def _advance(self, frontier: list[str], is_whole: bool) -> None:
        self.frontier, self.depth = frontier, self.depth + 1
        self.is_whole = self.is_whole and is_whole
        if self.is_whole:
            self.proven = self.depth if frontier else inf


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
        standing = graph.confirm(ties, to_show=chain(*ties) if to_show else ())
        for target, (paths, exact) in searches.items():
            holding = [path for path in paths[:tried] if standing.issuperset(pairwise(path))]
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
        sides = [side for side in (forward, backward) if side.frontier and side.depth < limit]
        # A side with a gap in it can still find a path, but can prove nothing more.
        sides = [side for side in sides if side.can_grow_whole] or ([] if paths else sides)
        if not sides:
            return paths, False
        min(sides, key=lambda side: (side.cost, len(side.frontier))).grow()


def _meetings(graph: Graph, forward: _Side, backward: _Side, target: str, limit: int) -> list[Path]:
    met = forward.parents.keys() & backward.parents.keys()
    paths = {
        forward.trail(user_id)[::-1] + backward.trail(user_id)[1:]
        for user_id in met
        if user_id == target or user_id not in graph.closed
    }
    fewest = min(map(len, paths), default=0)
    return sorted(path for path in paths if len(path) == fewest <= limit + 1)
