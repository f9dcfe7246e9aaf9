"""The usual home feeds, tuned: they share Kithly's gate, and load and render a page as it does.

They differ from it only in how they find a page's ids. They index posts by id alone, and read
consistently only what a reader must see at once.
"""

from functools import partial
from heapq import nlargest

from kithly.features.graph.items import Follower
from kithly.features.posts import pages
from kithly.features.posts.views import PostList
from kithly.model.feed_state import FeedState
from kithly.model.pairs import Pair
from kithly.model.profiles import Profile
from kithly.platform import store
from kithly.platform.http.paging import Page
from kithly.platform.http.request import Request
from kithly.platform.parallel import each, together
from kithly.platform.runtime.access import table_grants
from kithly.platform.runtime.function import Function
from kithly.reading.loader import ViewerLoader
from kithly_functions.http import endpoint


class PushedToAll(store.Item):
    """One post in the timeline of any follower."""

    PARTITION, KIND = "PUSHED", "PUSHED"


class PushedToActive(store.Item):
    """One post in the timeline of an active follower."""

    PARTITION, KIND = "ACTIVE", "ACTIVE"


class Indexed(store.Item):
    """One post in its author's index."""

    PARTITION, KIND = "INDEXED", "INDEXED"


TIMELINES = (PushedToAll, PushedToActive)


@endpoint("GET /push")
def read_pushed_to_all(request: Request, page: Page):
    return _read_timeline(PushedToAll, request, page)


@endpoint("GET /active-push")
def read_pushed_to_active(request: Request, page: Page):
    return _read_timeline(PushedToActive, request, page)


@endpoint("GET /pull")
def read_pulled(request: Request, page: Page):
    loader, reader = _loader_for(request), request.user_id
    pairs = list(store.query_all(Pair, reader))
    loader.add_every_pair(pairs)
    authors = [reader, *(pair.other_id for pair in pairs if pair.following)]
    found = each(lambda one: _newest(Indexed, one, page, consistent=one == reader), authors)
    return _render(loader, page, nlargest(page.limit + 1, (one for ids in found for one in ids)))


def _read_timeline(model, request, page):
    loader = _loader_for(request)
    post_ids, _ = together(
        partial(_newest, model, request.user_id, page, consistent=True), loader.load_pairs_if_few
    )
    return _render(loader, page, post_ids)


def _loader_for(request):
    """Reads reactions and relationships in ranges, and eventually consistently where it can."""
    return ViewerLoader(request.viewer, in_runs=True, at_rest=not request.rate_limit.wrote_lately)


def _newest(model, owner, page, *, consistent):
    rows = store.query(
        model,
        owner,
        past=page.position,
        descending=True,
        limit=page.limit + 1,
        consistent=consistent,
    )
    return [item.key_name for item in rows.items]


def _render(loader, page, post_ids):
    shown = post_ids[: page.limit]
    cursor = page.cursor_at(shown[-1] if len(post_ids) > page.limit else None)
    return PostList(items=pages.show(loader, shown, as_feed=True), next_cursor=cursor)


class AfterPosting(Function):
    """Counts a post with one plain write, and lists it for its author and their `audience`."""

    def __init__(self, model, audience):
        grants = table_grants([], [Profile, model])
        super().__init__(grants, retry_budget=10_000, timeout_seconds=30, memory_mb=1024)
        self.model, self.audience = model, audience

    def handle(self, event):
        author = event["author_id"]
        store.commit(store.update(Profile.key(author), Profile.posts.add(1), when=store.present()))
        owners = (author, *self.audience(author))
        store.put_many(self.model.at(owner, event["post_id"]).new() for owner in owners)
        return {}


def _followers(author):
    return [edge.follower_id for edge in store.query_all(Follower, author, consistent=False)]


def _active_followers(author):
    """Kithly's leases say who is active, so the bill charges this design for them too."""
    states = store.get_many(map(FeedState.key, _followers(author)), consistent=False)
    return [state.reader_id for state in states.values()]


PATHS = {"push": "/push", "active push": "/active-push", "pull": "/pull"}
FUNCTIONS = {
    "push.read": read_pushed_to_all,
    "push.post": AfterPosting(PushedToAll, _followers),
    "active push.read": read_pushed_to_active,
    "active push.post": AfterPosting(PushedToActive, _active_followers),
    "pull.read": read_pulled,
    "pull.post": AfterPosting(Indexed, lambda author: ()),
}
