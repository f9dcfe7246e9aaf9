"""Adds ties to a data folder that this process holds, about ten times faster than the workers.

With no other writer there is nothing to reconcile, so reverse edges, counts and neighbour lists are
derived in one pass, by the workers' own rules, and stored with the facts in one transaction. Every
other message that the facts cause is queued as usual.
"""

import uuid
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextvars import copy_context
from typing import TypeVar, get_args

from kithly.features.graph import neighbours
from kithly.features.graph.items import Follower, Friend
from kithly.features.graph.messages import FollowChanged, ListingChanged
from kithly.features.graph.pairs import Draft
from kithly.model import FeedState, Pair, Profile, Via
from kithly.platform import clock, parallel
from kithly.platform.runtime.messages import Message, send
from kithly.platform.runtime.router import Change, Router
from kithly.platform.store import Item, Key
from kithly.platform.store.edges import Counted, EdgeKey, ReverseEdge, Tally
from kithly.platform.store.model import Wire
from kithly_local.meter import Meter
from kithly_local.runtime import Runtime
from kithly_local.table.storage import Edit, address_of

T = TypeVar("T", bound=Item)


class HeldFolder:
    def __init__(self, runtime: Runtime) -> None:
        self._journal, self._storage = runtime.journal, runtime.table.storage
        (router,) = (each for each in runtime.functions.values() if isinstance(each, Router))
        self._routes = router.routes[Pair]

    def get_many(self, keys: Iterable[Key[T]]) -> dict[Key[T], T]:
        stored = ((key, self._storage.get((key.pk, key.sk))) for key in keys)
        return {key: key.model.from_wire(wire) for key, wire in stored if wire}

    def add_ties(self, drafts: Sequence[Draft]) -> None:
        pairs = [draft.pair for draft in drafts]
        edges, counted = self._edges_and_counts(pairs)
        derived = [*edges, *self._lists(pairs)]
        messages = list(self._messages(drafts))
        # The journal's lock is this thread's until the end, so the sending must be done here too.
        in_this_thread = copy_context()
        in_this_thread.run(parallel.executor.set, Meter(__name__))
        with self._journal.atomically():
            self._store([*pairs, *derived], streamed=False)
            self._store(counted, streamed=True)
            in_this_thread.run(send, messages)

    def _edges_and_counts(self, pairs: Sequence[Pair]) -> tuple[list[ReverseEdge], list[Counted]]:
        facts: dict[EdgeKey, Pair] = {}
        for pair in pairs:
            _, actor_id, other_id = pair.own_key
            facts[Follower.key(other_id, actor_id)] = facts[Friend.key(actor_id, other_id)] = pair
        edges = [edge for key, pair in facts.items() if (edge := key.model.implied_by(key, pair))]
        steps: Counter[Tally] = Counter(tally for edge in edges for tally in edge.tallies())
        replaced = self.get_many(edge.own_key for edge in edges).values()
        steps.subtract(tally for edge in replaced for tally in edge.tallies())
        counted = self.get_many({tally.item for tally in steps})
        for (key, attribute), step in steps.items():
            setattr(counted[key], attribute, getattr(counted[key], attribute) + step)
            counted[key].counts_version += 1
        return edges, list(counted.values())

    def _lists(self, pairs: Sequence[Pair]) -> Iterator[Item]:
        ties = {(pair.actor_id, pair.other_id): pair for pair in pairs}
        profiles = self.get_many(map(Profile.key, {user_id for tie in ties for user_id in tie}))
        active = {each.id for each in profiles.values() if each.active}
        for via in get_args(Via):
            live_edges = {tie for tie in ties if active.issuperset(tie) and ties[tie].connects(via)}
            lists = neighbours.lists_holding(via, live_edges)
            stored = self.get_many(lists)
            for key, members in lists.items():
                if after := neighbours.revised(stored.get(key) or key.new(), members, live_edges):
                    yield after

    def _messages(self, drafts: Sequence[Draft]) -> Iterator[Message]:
        states = self.get_many({FeedState.key(draft.pair.actor_id) for draft in drafts})
        readers, now = {key.owner for key in states}, clock.now()
        for stored, pair in drafts:
            old = stored or Pair.from_wire(pair.own_key.to_wire())
            change = Change(old, pair, not stored, removed=False, id=uuid.uuid4().hex, at=now)
            for message in (each for route in self._routes for each in route.messages(change)):
                if isinstance(message, FollowChanged) and message.follower_id not in readers:
                    continue  # All that is left to do for it is to backfill a timeline.
                if not isinstance(message, ListingChanged):
                    yield message

    def _store(self, items: Iterable[Item], *, streamed: bool) -> None:
        wires = list(map(_as_stored, items))
        edits = [Edit(at := address_of(wire), self._storage.get(at), wire) for wire in wires]
        if streamed:
            self._storage.apply(edits)
        else:
            self._journal.save(edits)
            self._storage.load(wires)


def _as_stored(item: Item) -> Wire:
    return {
        name: {"B": b64encode(value["B"]).decode()} if "B" in value else value
        for name, value in item.to_wire().items()
    }
