"""Takes posts out of shared lists when their author or community is hidden, and puts them back."""

from collections.abc import Iterable, Sequence

from kithly import ids, store
from kithly.communities.items import Community, Submission
from kithly.hashtags.items import Tagged
from kithly.posts.items import ListedPost, Post
from kithly.ranks.items import Contribution, Latest, RankedPost
from kithly.ranks.messages import Relist
from kithly.runtime.messages import send
from kithly.store import Item, Key, edges, rankings, shards
from kithly.threads.items import Reply

_SHARDED: tuple[type[ListedPost], ...] = (Latest, Tagged)
_UNSHARDED: tuple[type[ListedPost], ...] = (Submission, Reply)
WRITES: list[type[Item]] = [*_SHARDED, *_UNSHARDED, RankedPost, Post, Community]

_PAGE = 100


def relist_page(job: Relist) -> None:
    """Newest first, since those are the ones in readers' way."""
    post_keys, stopped_at = _page(job)
    relist(store.get_many(post_keys).values())
    if stopped_at:
        send([job.model_copy(update={"past": stopped_at})])


def relist(posts: Iterable[Post]) -> None:
    posts = [post for post in posts if not post.deleted]
    sharded = (key for post in posts for model in _SHARDED for key in model.keys_for(post))
    others = (key for post in posts for model in _UNSHARDED for key in model.keys_for(post))
    edges.reconcile([*shards.with_earlier_homes(sharded), *others])
    rankings.refile(RankedPost, ((post.id, frozenset()) for post in posts))


def catch_stragglers(listed: Sequence[Key[Submission]]) -> None:
    """For posts just listed in their community, whose relisting may have passed before."""
    communities = store.get_many(Community.key(key.owner) for key in listed).values()
    private = {community.id for community in communities if community.private}
    relist(store.get_many(Post.key(key.name) for key in listed if key.owner in private).values())


def _page(job: Relist) -> tuple[list[Key[Post]], str | None]:
    if job.source == "profile":
        own = store.query(Post, job.owner_id, past=job.past, limit=_PAGE, descending=True)
        return [post.own_key for post in own.items], own.stopped_at
    model = Submission if job.source == "community" else Contribution
    rows = store.query(model, job.owner_id, past=job.past, limit=_PAGE, descending=True)
    return [Post.key(row.key_name[-ids.POST_ID_LENGTH :]) for row in rows.items], rows.stopped_at
