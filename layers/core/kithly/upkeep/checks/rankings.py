"""The bounded rankings. Their bytes depend on the order of changes, so only counts are compared."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from kithly import store
from kithly.accounts.items import Profile
from kithly.communities import directory
from kithly.communities.items import Community
from kithly.graph import popularity
from kithly.hashtags import window
from kithly.hashtags.items import TagCount
from kithly.posts.items import Post
from kithly.ranks import orders
from kithly.store import Item, Key, boards, shards
from kithly.store.boards import NO_COUNTS, Board, Counts, Ranking, Recent
from kithly.upkeep.checks.check import Check, Difference, among

_Entry = tuple[Ranking, str]


class _Family(NamedTuple):
    ranking: Callable[[str], Ranking]
    """From what follows the family's name."""
    subject: Callable[[str], Key[Any]]
    """The item whose counts an id stands for."""


_FAMILIES = {
    orders.SITE.name: _Family(lambda _: orders.SITE, Post.key),
    "community": _Family(orders.of_community, Post.key),
    "replies": _Family(orders.of_replies, Post.key),
    popularity.POPULAR.name: _Family(lambda _: popularity.POPULAR, Profile.key),
    directory.LARGEST.name: _Family(lambda _: directory.LARGEST, Community.key),
    window.TAGS.name: _Family(lambda _: window.TAGS, TagCount.key),
}


def _entries_for(item: Item | None) -> dict[_Entry, Counts]:
    match item:
        case Post(deleted=False) if item.likes or item.downvotes:
            rankings = [orders.SITE] if item.visibility == "public" else []
            if item.community_id:
                rankings.append(orders.of_community(item.community_id))
            if item.parent_id:
                rankings = [orders.of_replies(item.parent_id)]
            return {(ranking, item.id): (item.likes, item.downvotes) for ranking in rankings}
        case Profile():
            return {(popularity.POPULAR, item.id): (popularity.score(item), 0)}
        case Community(deleted=False):
            return {(directory.LARGEST, item.id): directory.counts_of(item)}
        case TagCount() if item.by_hour:
            return {(window.TAGS, item.tag): (window.accounts(item), item.by_hour[-1][0])}
    return {}


def _inspect(page: Sequence[Item]) -> Iterator[Difference[_Entry]]:
    due = {entry: counts for item in page for entry, counts in _entries_for(item).items()}
    packed: list[Recent | Board] = [*among(page, Recent), *among(page, Board)]
    rankings = {item.own_key: _ranking_of(item) for item in packed}
    stored = store.get_many(
        key for ranking in {*rankings.values(), *(r for r, _ in due)} for key in ranking.item_keys()
    )
    held = [
        (item.own_key, (rankings[item.own_key], ranked_id), counts)
        for item in packed
        for ranked_id, counts in _in_force(item, rankings[item.own_key], stored)
    ]
    right = _right_counts([entry for _, entry, _ in held])
    wrong = [
        Difference(key, f"has {counts} for {entry[1]}, which has {right[entry]}", entry)
        for key, entry, counts in held
        if not _agree(entry[0], counts, right[entry])
    ]
    wrong += _unranked(due, stored)
    private = _in_private_communities([each.subject for each in wrong])
    return (each for each in wrong if each.subject not in private)


def _ranking_of(item: Recent | Board) -> Ranking:
    name = shards.list_name(item.key_owner) if isinstance(item, Recent) else item.key_owner
    family, _, rest = name.partition(":")
    ranking = _FAMILIES[family].ranking(rest)
    if item.own_key not in ranking.item_keys():
        raise ValueError("no ranking has this key")
    return ranking


def _in_force(
    item: Recent | Board, ranking: Ranking, stored: dict[Key[Any], Any]
) -> list[tuple[str, Counts]]:
    """The item's entries, but for those on a board that a recent change overrides."""
    if len(item.entries) % ranking.entry_size:
        raise ValueError("its entries are cut short")
    entries = list(ranking.unpack(item))
    if isinstance(item, Recent):
        if any(ranking.recent_key(ranked_id) != item.own_key for ranked_id, _ in entries):
            raise ValueError("it holds an id of another shard")
        return entries
    (order,) = (order for order in ranking.orders if order.name == item.key_name)
    if (ranks := [order.rank(*entry) for entry in entries]) != sorted(ranks, reverse=True):
        raise ValueError("its entries are out of order")
    recent = {one for key in ranking.recent_keys() for one, _ in ranking.unpack(stored.get(key))}
    return [entry for entry in entries if entry[0] not in recent]


def _right_counts(entries: Sequence[_Entry]) -> dict[_Entry, Counts]:
    keys = {
        entry: _FAMILIES[entry[0].name.partition(":")[0]].subject(entry[1]) for entry in entries
    }
    found = store.get_many(keys.values())
    return {
        entry: _entries_for(found.get(key)).get(entry, NO_COUNTS) for entry, key in keys.items()
    }


def _agree(ranking: Ranking, held: Counts, right: Counts) -> bool:
    if ranking is window.TAGS:  # A tag's accounts age out with no write, so only its hour is exact.
        return held[1] == right[1] or max(held[1], right[1]) < window.first_hour()
    return held == right


def _unranked(due: dict[_Entry, Counts], stored: dict[Key[Any], Any]) -> list[Difference[_Entry]]:
    by_ranking: dict[Ranking, dict[str, Counts]] = defaultdict(dict)
    for (ranking, ranked_id), counts in due.items():
        by_ranking[ranking][ranked_id] = counts
    unranked: dict[_Entry, None] = {}
    for ranking, entries in by_ranking.items():
        for order in ranking.orders:
            board = stored.get(ranking.board_key(order))
            size = len(board.entries) // ranking.entry_size if board else 0
            # What fell off a board that was once full stays off until its next change.
            if board and (order.window or size >= ranking.capacity // 2):
                continue
            standings, oldest = boards.Standings(ranking, order, stored), order.oldest()
            for ranked_id, counts in entries.items():
                belongs = ranked_id >= oldest and order.is_moved(ranked_id, counts)
                if belongs and ranked_id not in standings:
                    unranked[ranking, ranked_id] = None
    return [Difference(r.recent_key(one), f"lacks {one}", (r, one)) for r, one in unranked]


def _in_private_communities(entries: Sequence[_Entry]) -> set[_Entry]:
    """The site's ranking does not keep up with these, and never shows them."""
    posts = store.get_many(Post.key(one) for ranking, one in entries if ranking is orders.SITE)
    placed = [post for post in posts.values() if post.community_id]
    communities = store.get_many(Community.key(post.community_id) for post in placed).values()
    private = {community.id for community in communities if community.private}
    return {(orders.SITE, post.id) for post in placed if post.community_id in private}


def _repair(entries: list[_Entry]) -> None:
    by_ranking: dict[Ranking, list[_Entry]] = defaultdict(list)
    for entry in entries:
        by_ranking[entry[0]].append(entry)
    for ranking, wrong in by_ranking.items():
        _record(ranking, wrong)


def _record(ranking: Ranking, wrong: list[_Entry]) -> None:
    def counts_of(ranked_ids: set[str]) -> dict[str, Counts]:
        right = _right_counts([(ranking, ranked_id) for ranked_id in ranked_ids])
        return {ranked_id: counts for (_, ranked_id), counts in right.items()}

    boards.record(wrong, counts_of)


CHECK = Check([Recent, Board], _inspect, _repair)
