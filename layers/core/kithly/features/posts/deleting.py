"""Deleting one's own post."""

from kithly.features.posts import pages
from kithly.model import Post
from kithly.model.tombstones import deletion
from kithly.platform import ids, store
from kithly.platform.http import Request, problems
from kithly.platform.store import races
from kithly.reading import ViewerLoader


@races.retried
def delete_post(request: Request, post_id: str) -> None:
    """Authors can delete their posts even where they can no longer see them."""
    post = store.get(Post.key(post_id)) if ids.is_post_id(post_id) else None
    if post is None or post.author_id != request.user_id or post.repost_of:
        pages.visible_post(ViewerLoader(request.viewer), post_id)
        raise problems.forbidden("not_the_author", "Only its author can delete a post.")
    if not post.deleted:
        store.commit(*deletion(post))
