"""Every reverse edge, by what its class declares."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from kithly import store
from kithly.communities.items import Community
from kithly.hashtags.items import Tagged
from kithly.parallel import each
from kithly.ranks.items import Latest
from kithly.store import Item, edges
from kithly.store.edges import EdgeKey, ReverseEdge
from kithly.store.names import NameEntry
from kithly.upkeep import schema
from kithly.upkeep.checks.check import Check, Difference, absent, among

EDGES = [model for model in schema.models() if issubclass(model, ReverseEdge)]

_BY_SOURCE: dict[type[Item], list[type[ReverseEdge]]] = defaultdict(list)
for _model in EDGES:
    _BY_SOURCE[_model.SOURCE].append(_model)

_SITE_WIDE = (Latest, Tagged)
"""They leave out the posts of a private community, or keep those from before it turned."""


def _inspect(page: Sequence[Item]) -> Iterator[Difference[EdgeKey]]:
    differences = list(_differences(page))
    old_names = _names_of_format_1([difference.subject for difference in differences])
    return (each._replace(is_upgrade=each.subject in old_names) for each in differences)


def _names_of_format_1(keys: Sequence[EdgeKey]) -> set[EdgeKey]:
    """The old and the new keys of subjects that have all of that format's entries, and no other."""
    subjects = {
        key.model.fact_of(key): key.model for key in keys if issubclass(key.model, NameEntry)
    }
    layouts: list[tuple[set[Any], set[Any]]] = []
    for key, subject in store.get_many(subjects).items():
        old = set(subjects[key].keys_in_format_1(subject))
        layouts.append((old, old.union(subjects[key].keys_for(subject))))
    stored = store.get_many({key for _, both in layouts for key in both})
    return {key for old, both in layouts if both & stored.keys() == old for key in both}


def _differences(page: Sequence[Item]) -> Iterator[Difference[EdgeKey]]:
    yield from _missing(page)
    stored = among(page, ReverseEdge)
    facts = store.get_many(edge.fact_of(edge.own_key) for edge in stored)
    for edge in stored:
        key = edge.own_key
        fact = facts.get(edge.fact_of(key))
        if not (expected := _implied(key, fact) if fact else None):
            yield Difference(key, "has no fact behind it", key)
        elif wrong := _wrong_attributes(edge, expected):
            yield Difference(key, f"has the wrong {', '.join(wrong)}", key)


def _missing(page: Sequence[Item]) -> Iterator[Difference[EdgeKey]]:
    implied: dict[EdgeKey, tuple[Any, ReverseEdge]] = {
        key: (fact, edge)
        for fact in page
        for model in _BY_SOURCE.get(type(fact), ())
        for key in model.keys_for(fact)
        if (edge := model.implied_by(key, fact))
    }
    missing = {key: implied[key] for key in absent(implied)}
    # An edge is not written where the item that would count it has gone.
    gone = set(absent(tally.item for _, edge in missing.values() for tally in edge.tallies()))
    places = {
        key: fact.community_id for key, (fact, _) in missing.items() if key.model in _SITE_WIDE
    }
    communities = store.get_many(map(Community.key, filter(None, places.values()))).values()
    private = {community.id for community in communities if community.private}
    for key, (_, edge) in missing.items():
        if places.get(key) not in private and gone.isdisjoint(each.item for each in edge.tallies()):
            yield Difference(key, "is missing", key)


def _implied(key: EdgeKey, fact: Item) -> ReverseEdge | None:
    return key.model.implied_by(key, fact) if key in key.model.keys_for(fact) else None


def _wrong_attributes(edge: ReverseEdge, expected: ReverseEdge) -> list[str]:
    held, right = edge.to_wire(), expected.to_wire()
    return sorted(name for name in held | right if held.get(name) != right.get(name))


def _repair(keys: list[EdgeKey]) -> None:
    facts = store.get_many(key.model.fact_of(key) for key in keys)
    # Workers take it on trust that a key is one of its fact's own, so they would keep these.
    misplaced = {
        key
        for key in keys
        if (fact := facts.get(key.model.fact_of(key)))
        and key.model.implied_by(key, fact)
        and not _implied(key, fact)
    }
    each(store.commit, map(store.delete, misplaced))
    edges.reconcile(key for key in keys if key not in misplaced)


CHECK = Check(EDGES, _inspect, _repair)
