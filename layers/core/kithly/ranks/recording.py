"""Keeps the rankings, and the list of the whole site, in step with the posts."""

from collections.abc import Iterable, Iterator, Sequence

from kithly import store
from kithly.communities.items import Community
from kithly.posts.items import Post
from kithly.ranks import orders
from kithly.ranks.items import Latest
from kithly.ranks.messages import PublicPostChanged, VotesChanged
from kithly.store import boards, cache, edges


def list_on_site(changes: Sequence[PublicPostChanged]) -> None:
    private = _private(change.community_id for change in changes)
    keys = {Latest.key(change.post_id): change.community_id in private for change in changes}
    # A community that has gone private since may have left entries behind.
    listed = store.get_many(key for key, is_private in keys.items() if is_private)
    edges.reconcile(key for key, is_private in keys.items() if not is_private or key in listed)


def record_votes(changes: Sequence[VotesChanged]) -> None:
    private = _private(change.community_id for change in changes)
    boards.record(
        ((ranking, change.post_id) for change in changes for ranking in _rankings(change, private)),
        _votes,
    )


def _rankings(change: VotesChanged, private: set[str]) -> Iterator[boards.Ranking]:
    if change.parent_id:
        yield orders.of_replies(change.parent_id)
        return
    if change.community_id:
        yield orders.of_community(change.community_id)
    if change.community_id not in private:
        yield orders.SITE


def _votes(post_ids: set[str]) -> dict[str, boards.Counts]:
    posts = store.get_many(map(Post.key, sorted(post_ids))).values()
    return {post.id: (post.likes, post.downvotes) for post in posts if not post.deleted}


def _private(community_ids: Iterable[str | None]) -> set[str]:
    """Only saves writes: what the site's lists show is decided when they are read."""
    found = cache.get_recent(map(Community.key, sorted(set(filter(None, community_ids)))))
    return {community.id for community in found.values() if community.private}
