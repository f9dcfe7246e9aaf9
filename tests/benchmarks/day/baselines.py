"""The two usual home feeds, behind the same gate and with the same rendering as Kithly's.

Both index posts by id alone, and read consistently what a reader must see at once or never lose.
"""

from heapq import nlargest

from kithly import store
from kithly.accounts.items import Profile
from kithly.graph.items import Follower, Pair
from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.parallel import each
from kithly.posts import pages
from kithly.posts.views import PostList
from kithly.runtime.access import table_grants
from kithly.runtime.function import Function
from kithly.scene import Scene


class Pushed(store.Item):
    """One post in one reader's timeline."""

    PARTITION, KIND = "PUSHED", "PUSHED"


class Indexed(store.Item):
    """One post in its author's index."""

    PARTITION, KIND = "INDEXED", "INDEXED"


def _newest(model, owner, page):
    rows = store.query(model, owner, past=page.position, descending=True, limit=page.limit + 1)
    return [item.key_name for item in rows.items]


def _page_of(request, page, post_ids):
    shown = post_ids[: page.limit]
    scene = Scene(request.viewer).load(scattered_posts=shown)
    cursor = page.cursor_at(shown[-1] if len(post_ids) > page.limit else None)
    return PostList(items=pages.show(scene, shown, as_feed=True), next_cursor=cursor)


@endpoint("GET /push")
def read_pushed(request: Request, page: Page):
    return _page_of(request, page, _newest(Pushed, request.user_id, page))


@endpoint("GET /pull")
def read_pulled(request: Request, page: Page):
    pairs = store.query_all(Pair, request.user_id)
    authors = [request.user_id, *(pair.other_id for pair in pairs if pair.following)]
    found = each(lambda author: _newest(Indexed, author, page), authors)
    return _page_of(request, page, nlargest(page.limit + 1, (one for ids in found for one in ids)))


class AfterPosting(Function):
    """Counts a post with one plain write, and lists it wherever `keys` says."""

    def __init__(self, keys):
        grants = table_grants([], [Profile, Pushed, Indexed])
        super().__init__(grants, patience=10_000, timeout_seconds=30, memory_mb=1024)
        self.keys = keys

    def handle(self, event):
        author = event["author_id"]
        store.commit(store.update(Profile.key(author), Profile.posts.add(1), when=store.present()))
        store.put_many(key.new() for key in self.keys(author, event["post_id"]))
        return {}


def _every_timeline(author, post_id):
    followers = store.query_all(Follower, author, consistent=False)
    return [Pushed.at(reader, post_id) for reader in (author, *(f.follower_id for f in followers))]


FUNCTIONS = {
    "push.read": read_pushed,
    "pull.read": read_pulled,
    "push.post": AfterPosting(_every_timeline),
    "pull.post": AfterPosting(lambda author, post_id: [Indexed.at(author, post_id)]),
}
