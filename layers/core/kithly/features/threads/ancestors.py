"""The way from the root of a thread down to one comment."""

from kithly.features.posts.views import PostList
from kithly.features.threads import access
from kithly.features.threads.views import post_or_placeholder
from kithly.platform.http import Page, Viewer
from kithly.platform.parallel import together
from kithly.reading import ViewerLoader


def ancestors(viewer: Viewer, post_id: str, page: Page) -> PostList:
    loader = ViewerLoader(viewer)
    post, _ = together(lambda: access.stored_post(loader, post_id), loader.load_pairs_if_few)
    ancestor_ids, cursor = page.slice(post.ancestor_ids)
    loader.load(posts=ancestor_ids, access_to=[post_id])
    access.require_shown(loader, post)
    found = filter(None, map(loader.post, ancestor_ids))
    return PostList(items=[post_or_placeholder(loader, each) for each in found], next_cursor=cursor)
