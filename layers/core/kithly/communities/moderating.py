"""Removing, locking and pinning posts."""

from functools import reduce
from operator import and_

from kithly import store
from kithly.communities import log, lookup
from kithly.communities.items import Community, LoggedAction
from kithly.http import problems
from kithly.http.request import Viewer
from kithly.http.schema import Body, unchanged
from kithly.posts import pages
from kithly.posts.items import Post
from kithly.posts.views import PostView, render
from kithly.scene import Scene
from kithly.store import Item, Write, races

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
    scene = Scene(viewer, fresh=True)
    post = pages.visible_post(scene, post_id, whole_text=True)
    lookup.require_moderator(scene, post.community_id)
    if changes := _changes(post, body):
        store.commit(_set_flags(post, changes), *_in_community(scene, post, changes))
        post.attribute_values.update(changes)
    return render(scene, post_id, whole_text=True)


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


def _in_community(scene: Scene, post: Post, changes: dict[str, bool]) -> list[Write[Item]]:
    if not post.community_id:
        return []
    writes: list[Write[Item]] = [
        log.record(
            scene.viewer,
            post.community_id,
            _ACTIONS[change],
            user_id=post.author_id,
            post_id=post.id,
        )
        for change in changes.items()
    ]
    if "pinned" in changes:
        community = lookup.existing(scene, post.community_id)
        writes.append((_pin if changes["pinned"] else _unpin)(community, post.id))
    return writes


def _pin(community: Community, post_id: str) -> Write[Item]:
    """Also takes back the places of pinned posts that have been deleted."""
    pinned = store.get_many(map(Post.key, community.pinned_ids)).values()
    kept = {post.id for post in pinned if not post.deleted}
    if len(kept) >= MAX_PINNED:
        raise problems.conflict("too_many_pins", f"At most {MAX_PINNED} posts can be pinned.")
    as_read = store.equal(Community.pinned_ids, community.pinned_ids or None)
    return store.update(community.own_key, Community.pinned_ids.set(kept | {post_id}), when=as_read)


def _unpin(community: Community, post_id: str) -> Write[Item]:
    unpin = Community.pinned_ids.delete({post_id})
    return store.update(community.own_key, unpin, when=store.present())
