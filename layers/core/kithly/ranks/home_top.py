"""The best of the newest posts in a home feed."""

from kithly.feeds.home import HomeFeed
from kithly.feeds.runs import NEWEST
from kithly.http.request import Request
from kithly.posts import pages
from kithly.posts.entries import shown_id
from kithly.posts.views import PostList
from kithly.ranks import scores
from kithly.scene import Scene
from kithly.store.boards import Rank

_CANDIDATES = 200


def home_top(request: Request, limit: int) -> PostList:
    scene, entries = HomeFeed(request, NEWEST, _CANDIDATES).newest(_CANDIDATES)
    # Of the entries that show one post, the newest stays, as in the home feed.
    by_post = {shown_id(entry): entry for entry in reversed(entries)}
    best = sorted(by_post, key=lambda post_id: _rank(scene, post_id), reverse=True)[:limit]
    posts = pages.show(scene, [by_post[post_id] for post_id in best], as_feed=True)
    return PostList(items=posts, next_cursor=None)


def _rank(scene: Scene, post_id: str) -> Rank:
    post = scene.post(post_id)
    assert post
    author = scene.profile(post.author_id)
    assert author
    counts = post.likes, post.reposts, post.comments
    return scores.home_top(*counts, author.followers, post.created_at), post_id
