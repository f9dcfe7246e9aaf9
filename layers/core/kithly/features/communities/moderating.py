"""Removing, locking and pinning posts."""

from functools import reduce
from operator import and_

from kithly.features.communities import log, lookup
from kithly.features.communities.items import LoggedAction
from kithly.features.posts import pages
from kithly.features.posts.views import PostView, render
from kithly.model import Community, Post
from kithly.platform import store
from kithly.platform.http import Body, Viewer, problems, unchanged
from kithly.platform.store import Item, Write, races
from kithly.reading import ViewerLoader

MAX_PINNED = 5

_ACTIONS: dict[tuple[str, bool], LoggedAction] = {
    ("removed", True): "remove",
    ("removed", False): "restore",
    ("locked", True): "lock",
    ("locked", False): "unlock",
    ("pinned", True): "pin",
    ("pinned", False): "unpin",
}


class Moderation(Body):
    removed: bool = unchanged()
    locked: bool = unchanged()
    pinned: bool = unchanged()


@races.retried
def moderate(viewer: Viewer, post_id: str, body: Moderation) -> PostView:
    loader = ViewerLoader(viewer, fresh=True)
    post = pages.visible_post(loader, post_id, whole_text=True)
    lookup.require_moderator(loader, post.community_id)
    if changes := _changes(post, body):
        store.commit(_set_flags(post, changes), *_in_community(loader, post, changes))
        post.attribute_values.update(changes)
    return render(loader, post_id, whole_text=True)


def _changes(post: Post, body: Moderation) -> dict[str, bool]:
    wanted = body.model_dump(exclude_unset=True)
    removed = wanted.get("removed", post.removed)
    if body.pinned and (removed or post.root_id or not post.community_id):
        raise problems.invalid("pinned", "Only a community's posts can be pinned, unless removed.")
    if removed:
        wanted["pinned"] = False
    return {flag: value for flag, value in wanted.items() if value != getattr(post, flag)}


def _set_flags(post: Post, changes: dict[str, bool]) -> Write[Item]:
    flags = (Post.deleted, Post.removed, Post.locked, Post.pinned)
    as_read = (store.equal(flag, getattr(post, flag.attr_name)) for flag in flags)
    actions = (getattr(Post, flag).set(value) for flag, value in changes.items())
    return store.update(post.own_key, *actions, when=reduce(and_, as_read, store.present()))


def _in_community(loader: ViewerLoader, post: Post, changes: dict[str, bool]) -> list[Write[Item]]:
    if not post.community_id:
        return []
    writes: list[Write[Item]] = [
        log.record(
            loader.viewer,
            post.community_id,
            _ACTIONS[change],
            user_id=post.author_id,
            post_id=post.id,
        )
        for change in changes.items()
    ]
    if "pinned" in changes:
        community = lookup.existing(loader, post.community_id)
        writes.append((_pin if changes["pinned"] else _unpin)(community, post.id))
    return writes


def _pin(community: Community, post_id: str) -> Write[Item]:
    """Also frees the slots of pinned posts that have been deleted."""
    pinned = store.get_many(map(Post.key, community.pinned_ids)).values()
    kept = {post.id for post in pinned if not post.deleted}
    if len(kept) >= MAX_PINNED:
        raise problems.conflict("too_many_pins", f"At most {MAX_PINNED} posts can be pinned.")
    as_read = store.equal(Community.pinned_ids, community.pinned_ids or None)
    return store.update(community.own_key, Community.pinned_ids.set(kept | {post_id}), when=as_read)


def _unpin(community: Community, post_id: str) -> Write[Item]:
    unpin = Community.pinned_ids.delete({post_id})
    return store.update(community.own_key, unpin, when=store.present())
