"""A user's posts and reposts, straight from their partition."""

from kithly.accounts import lookup
from kithly.http.paging import Page
from kithly.http.request import Viewer
from kithly.parallel import together
from kithly.posts.entries import entry_for
from kithly.posts.items import Post
from kithly.posts.pages import show
from kithly.posts.views import PostList
from kithly.scene import Scene


def profile_posts(viewer: Viewer, user_id: str, page: Page) -> PostList:
    scene = Scene(viewer)
    _, (posts, cursor) = together(
        lambda: lookup.visible_profile(scene, user_id),
        lambda: page.read(Post, user_id, descending=True, where=Post.deleted.does_not_exist()),
    )
    scene.add(posts)
    return PostList(items=show(scene, [entry_for(post) for post in posts]), next_cursor=cursor)
