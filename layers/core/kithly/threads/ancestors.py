"""The way from the root of a thread down to one comment."""

from kithly.http.paging import Page
from kithly.http.request import Viewer
from kithly.parallel import together
from kithly.posts.views import PostList
from kithly.scene import Scene
from kithly.threads import access
from kithly.threads.views import post_or_placeholder


def ancestors(viewer: Viewer, post_id: str, page: Page) -> PostList:
    scene = Scene(viewer)
    post, _ = together(lambda: access.stored_post(scene, post_id), scene.load_pairs_if_few)
    ancestor_ids, cursor = page.slice(post.ancestor_ids)
    scene.load(posts=ancestor_ids, access_to=[post_id])
    access.require_shown(scene, post)
    found = filter(None, map(scene.post, ancestor_ids))
    return PostList(items=[post_or_placeholder(scene, each) for each in found], next_cursor=cursor)
