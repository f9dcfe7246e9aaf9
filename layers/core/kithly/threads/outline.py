"""Chooses the comments for one response, at about a round trip for each level."""

from collections.abc import Sequence
from typing import NamedTuple

from kithly.feeds.runs import Run
from kithly.http.request import Viewer
from kithly.parallel import each, together
from kithly.posts.items import Post
from kithly.ranks import history, orders
from kithly.ranks.walks import Position, Walk, run_of
from kithly.store import Rows, cache
from kithly.store.boards import Order, Standings
from kithly.threads.items import Reply

MAX_COMMENTS = 100


class Branch(NamedTuple):
    """The replies to one post, and how many of them the response has room for."""

    walk: Walk
    limit: int


class Outline:
    def __init__(self, viewer: Viewer, order: Order) -> None:
        self.branches: dict[str, Branch] = {}
        self.leaves: set[str] = set()
        self.comment_ids: list[str] = []
        self._viewer, self._order = viewer, order
        self._own: dict[str, list[str]] = {}

    def grow(self, post_id: str, position: Position, limit: int, depth: int) -> None:
        (lists, standings), self._own = together(
            lambda: self._read([post_id], position, limit),
            lambda: history.just_made(self._viewer, "comments"),
        )
        level = self._add([post_id], position, limit, lists, standings)
        if depth > 1:
            self._find_leaves(set(level).difference(run_of(lists[0]).entries, self._own))
        for levels_left in range(depth - 1, 0, -1):
            room = MAX_COMMENTS - len(self.comment_ids)
            if not (parents := [each for each in level if each not in self.leaves][:room]):
                return
            # Half of the room is kept for the levels below.
            share = max(1, min(limit, room // min(levels_left, 2) // len(parents)))
            level = self._add(parents, Position(), share, *self._read(parents, Position(), share))

    def _find_leaves(self, comment_ids: set[str]) -> None:
        """For comments known only from a board. The scene will find these posts in the cache."""
        found = cache.get_recent(map(Post.key, sorted(comment_ids))).values()
        self.leaves.update(comment.id for comment in found if not comment.branches)

    def _read(
        self, parents: Sequence[str], position: Position, limit: int
    ) -> tuple[list[Rows[Reply]], list[Standings]]:
        rows, rankings = position.rows_for(limit), [orders.of_replies(one) for one in parents]
        return together(
            lambda: each(lambda parent_id: position.read(Reply, parent_id, rows), parents),
            lambda: orders.standings(rankings, position.order(self._order)),
        )

    def _add(
        self,
        parents: Sequence[str],
        position: Position,
        limit: int,
        lists: Sequence[Rows[Reply]],
        standings: Sequence[Standings],
    ) -> list[str]:
        level = []
        for index, (parent_id, rows) in enumerate(zip(parents, lists, strict=True)):
            newest = [run_of(rows), Run(self._own.get(parent_id, ()), "")]
            walk = Walk(position.order(self._order), position, newest, standings[index : index + 1])
            self.branches[parent_id] = Branch(walk, limit)
            bare = {reply.post_id for reply in rows.items if not reply.has_replies}
            self.leaves |= bare.difference(self._own)
            level += walk.take(limit)[0]
        self.comment_ids += level
        return level
