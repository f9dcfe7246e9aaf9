"""Posts and scores put straight into the table, for lists that are too long to make by hand.

The stream and the workers see them as they would any others.
"""

from kithly.model.posts import Post
from kithly.platform import clock, ids, store


def plant(author, *, age=0, parent=None, **fields):
    """A post that is not stored yet: a reply to `parent`, in `community_id`, or on a profile."""
    if parent:
        above = [*parent.ancestor_ids, parent.id]
        fields |= {"root_id": above[0], "between_ids": above[1:-1], "parent_id": parent.id}
        fields["community_id"] = parent.community_id
    post_id = ids.new_post_id(None if parent or "community_id" in fields else author.id)
    time = ids.time_prefix(clock.now() - int(age * clock.SECOND))
    key = Post.key(time + post_id[len(time) :])
    return key.new(author_id=author.id, **{"text": "x" * 100} | fields)


def grow(world, posts):
    """Stores the posts, runs the workers, and returns the ids."""
    store.put_many(posts := list(posts))
    world.settle()
    return [post.id for post in posts]


def stored(post_id):
    return store.get(Post.key(post_id))


def set_votes(post_id, likes, downvotes=0):
    counts = Post.likes.set(likes), Post.downvotes.set(downvotes)
    store.commit(store.update(Post.key(post_id), *counts, when=store.present()))
