"""Deleting a post: its content goes at once, and a tombstone stays for the workers."""

from collections.abc import Iterable

from kithly.model.posts import Post, PostBody
from kithly.platform import clock, store
from kithly.platform.parallel import each
from kithly.platform.store import Item, Write

_TOMBSTONE_KEPT = 30 * clock.DAY
"""Longer than timelines name a post, since a missing one costs its readers a second read."""


def delete_all(posts: Iterable[Post]) -> None:
    each(lambda post: store.commit(*deletion(post)), (post for post in posts if not post.deleted))


def deletion(post: Post) -> list[Write[Item]]:
    actions = [Post.deleted.set(True), *Post.clearing_content()]
    if not post.parent_id:  # A comment's tombstone holds its replies in place.
        actions.append(Post.expires_at.set(clock.ttl_after(_TOMBSTONE_KEPT)))
    if post.has_body:
        bury = store.update(post.own_key, *actions, when=store.present())
        return [bury, store.delete(PostBody.key(post.id))]
    # An edit may have given it a body since it was read.
    return [store.update(post.own_key, *actions, when=store.present() & store.unset(Post.has_body))]
