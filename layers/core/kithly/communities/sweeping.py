"""Cleans up after a deleted community. It deletes facts, and their workers take what is derived.

The sweep finds facts by their reverse edges, which lag. So a worker that writes one of those then
calls `catch_stragglers`: either the sweep sees the edge, or the worker sees the deletion.
"""

from collections.abc import Iterable
from typing import Any

from kithly import store
from kithly.analytics.items import DailyTotals
from kithly.communities.items import Community, Kin, LogEntry, Member, Submission
from kithly.communities.messages import SweepCommunity
from kithly.posts.deleting import delete_all
from kithly.posts.items import Post
from kithly.reports.items import QueuedReport
from kithly.runtime.messages import send
from kithly.store import Item, Key
from kithly.store.edges import EdgeKey, ReverseEdge

_STAGES: tuple[type[Item], ...] = (Member, Submission, QueuedReport, LogEntry, DailyTotals, Kin)
_PAGE = 100


def sweep(job: SweepCommunity) -> None:
    for stage in range(job.stage, len(_STAGES)):
        past = job.past if stage == job.stage else None
        rows = store.query(_STAGES[stage], job.community_id, limit=_PAGE, past=past)
        delete_facts(item.own_key for item in rows.items)
        if rows.stopped_at:
            send([SweepCommunity(community_id=job.community_id, stage=stage, past=rows.stopped_at)])
            return


def catch_stragglers(edges: Iterable[EdgeKey]) -> None:
    edges = [edge for edge in edges if edge.owner != QueuedReport.SITE]
    communities = store.get_many(Community.key(edge.owner) for edge in edges).values()
    deleted = {community.id for community in communities if community.deleted}
    delete_facts(edge for edge in edges if edge.owner in deleted)


def delete_facts(keys: Iterable[Key[Any]]) -> None:
    """A reverse edge stands for the fact behind it. A post leaves its tombstone."""
    facts = {key.model.fact_of(key) if issubclass(key.model, ReverseEdge) else key for key in keys}
    post_keys: list[Any] = [key for key in facts if key.model is Post]
    delete_all(store.get_many(post_keys).values())
    store.delete_many(facts.difference(post_keys))
