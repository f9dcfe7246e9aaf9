"""The best of the newest posts in a home feed."""

from heapq import nlargest

from kithly.features.feeds.home import HomeFeed
from kithly.features.feeds.runs import NEWEST
from kithly.features.posts import pages
from kithly.features.posts.entries import shown_id
from kithly.features.posts.views import PostList
from kithly.features.ranks import scores
from kithly.platform.http import Page, Request, Served
from kithly.reading import ViewerLoader

_CANDIDATES = 200


def home_top(request: Request, page: Page) -> PostList:
    loader, entries = HomeFeed(request, NEWEST, _CANDIDATES).newest(_CANDIDATES)
    # Of the entries that show one post, the newest stays, as in the home feed.
    by_post = {shown_id(entry): entry for entry in reversed(entries)}
    served = Served.from_text(page.position)
    rest = [post_id for post_id in by_post if post_id not in served]
    best = nlargest(page.limit, rest, key=lambda post_id: _rank(loader, post_id))
    posts = pages.show(loader, [by_post[post_id] for post_id in best], as_feed=True)
    position = served.plus(best).to_text() if len(rest) > len(best) else None
    return PostList(items=posts, next_cursor=page.cursor_at(position))


def _rank(loader: ViewerLoader, post_id: str) -> tuple[float, str]:
    post = loader.post(post_id)
    assert post
    author = loader.profile(post.author_id)
    assert author
    counts = post.likes, post.reposts, post.comments
    return scores.home_top(*counts, author.followers, post.created_at), post_id
