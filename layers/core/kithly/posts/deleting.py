"""Deleting a post: its content goes at once, and a tombstone stays for the workers."""

from collections.abc import Iterable

from kithly import clock, ids, store
from kithly.http import problems
from kithly.http.request import Request
from kithly.parallel import each
from kithly.posts import pages
from kithly.posts.items import Post, PostBody
from kithly.scene import Scene
from kithly.store import Item, Write, races

_TOMBSTONE_KEPT = 30 * clock.DAY
"""Longer than timelines name a post, since a missing one costs its readers a second read."""


@races.retried
def delete_post(request: Request, post_id: str) -> None:
    """Authors can delete their posts even where they can no longer see them."""
    post = store.get(Post.key(post_id)) if ids.is_post_id(post_id) else None
    if post is None or post.author_id != request.user_id or post.repost_of:
        pages.visible_post(Scene(request.viewer), post_id)
        raise problems.forbidden("not_the_author", "Only its author can delete a post.")
    if not post.deleted:
        store.commit(*deletion(post))


def delete_all(posts: Iterable[Post]) -> None:
    each(lambda post: store.commit(*deletion(post)), (post for post in posts if not post.deleted))


def deletion(post: Post) -> list[Write[Item]]:
    actions = [Post.deleted.set(True), *(attribute.remove() for attribute in Post.CONTENT)]
    if not post.parent_id:  # A comment's tombstone holds its replies in place.
        actions.append(Post.expires_at.set(clock.ttl_after(_TOMBSTONE_KEPT)))
    if post.has_body:
        bury = store.update(post.own_key, *actions, when=store.present())
        return [bury, store.delete(PostBody.key(post.id))]
    # An edit may have given it a body since it was read.
    return [store.update(post.own_key, *actions, when=store.present() & store.unset(Post.has_body))]
