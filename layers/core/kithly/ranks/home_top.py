"""The best of the newest posts in a home feed."""

from heapq import nlargest

from kithly.feeds.home import HomeFeed
from kithly.feeds.runs import NEWEST
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.http.served import Served
from kithly.posts import pages
from kithly.posts.entries import shown_id
from kithly.posts.views import PostList
from kithly.ranks import scores
from kithly.scene import Scene

_CANDIDATES = 200


def home_top(request: Request, page: Page) -> PostList:
    scene, entries = HomeFeed(request, NEWEST, _CANDIDATES).newest(_CANDIDATES)
    # Of the entries that show one post, the newest stays, as in the home feed.
    by_post = {shown_id(entry): entry for entry in reversed(entries)}
    served = Served.from_text(page.position)
    rest = [post_id for post_id in by_post if post_id not in served]
    best = nlargest(page.limit, rest, key=lambda post_id: _rank(scene, post_id))
    posts = pages.show(scene, [by_post[post_id] for post_id in best], as_feed=True)
    position = served.plus(best).to_text() if len(rest) > len(best) else None
    return PostList(items=posts, next_cursor=page.cursor_at(position))


def _rank(scene: Scene, post_id: str) -> tuple[float, str]:
    post = scene.post(post_id)
    assert post
    author = scene.profile(post.author_id)
    assert author
    counts = post.likes, post.reposts, post.comments
    return scores.home_top(*counts, author.followers, post.created_at), post_id
