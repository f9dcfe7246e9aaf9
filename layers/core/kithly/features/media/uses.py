"""Putting media on posts and profiles, and taking it off. `Media.uses` says where it is shown."""

from collections.abc import Sequence
from typing import Any

from kithly.features.media import formats
from kithly.features.media.items import AVATAR, UNUSED_KEPT, Media, id_of
from kithly.model import Post, Profile
from kithly.platform import clock, store
from kithly.platform.http import problems
from kithly.platform.store import Item, Write
from kithly.platform.store.races import retried

MAX_USES = 50
"""Deleting media takes it off all that shows it in one transaction."""


def for_post(user_id: str, media_ids: Sequence[str]) -> list[Media]:
    if len(set(media_ids)) < len(media_ids):
        raise problems.invalid("media_ids", "The same file cannot be attached twice.")
    return _ready(user_id, media_ids, "media_ids")


def for_avatar(user_id: str, media_id: str) -> Media:
    (media,) = _ready(user_id, [media_id], "avatar_id")
    if formats.kind_of(media.content_type) != "image":
        raise problems.invalid("avatar_id", "must be an image")
    return media


def begin(media: Media, use: str) -> Write[Item]:
    """To be committed with the post or profile that shows it."""
    actions = Media.uses.add({use}), Media.expires_at.remove()
    return store.update(media.own_key, *actions, when=Media.is_live())


@retried
def end(media_id: str, use: str) -> None:
    """Media goes with its last post. A former avatar is only unused, and can be chosen again."""
    key, unused = Media.key(media_id), store.present() & Media.uses.does_not_exist()
    forget = store.update(key, Media.uses.delete({use}), when=store.present())
    if use != AVATAR:
        found: dict[Any, Any] = store.get_many([key, Post.key(use)])
        post = found.get(Post.key(use)) or Post.key(use).new()
        if key not in found or found[key].file in {each.file for each in post.media}:
            return  # It has gone, or an edit has put it back.
        store.commit(forget, _unedited(post))
        store.try_commit(store.delete(key, unused))
        return
    store.try_commit(forget, store.check(Profile.key(key.owner), ~_has_as_avatar(key)))
    expire = Media.expires_at.set(clock.ttl_after(UNUSED_KEPT))
    store.try_commit(store.update(key, expire, when=unused))


@retried
def delete(user_id: str, media_id: str) -> None:
    """Takes it off its posts and the profile at once. The worker removes its files."""
    if not Media.could_be_of(user_id, media_id):
        raise problems.not_found("media")
    if (media := store.get(key := Media.key(media_id))) is None:
        return
    holders: list[store.Key[Post | Profile]] = [
        Profile.key(user_id) if use == AVATAR else Post.key(use) for use in sorted(media.uses)
    ]
    detachments = (_detachment(each, media) for each in store.get_many(holders).values())
    as_read = store.equal(Media.uses, set(media.uses) or None)
    store.commit(store.delete(key, as_read), *filter(None, detachments))


def _ready(user_id: str, media_ids: Sequence[str], field: str) -> list[Media]:
    found = store.get_many(
        Media.key(each) for each in media_ids if Media.could_be_of(user_id, each)
    )
    if len(found) < len(media_ids):
        raise problems.invalid(field, "must be an upload of your own", "media_not_found")
    for media in found.values():
        if media.status != "ready":
            raise problems.invalid(field, "An upload is not ready to be used.", "media_not_ready")
        if len(media.uses) >= MAX_USES:
            raise problems.invalid(field, f"An upload can be shown in at most {MAX_USES} places.")
    return [found[Media.key(each)] for each in media_ids]


def _has_as_avatar(key: store.Key[Media]) -> store.Condition:
    return Profile.avatar.startswith(key.name)


def _detachment(holder: Post | Profile, media: Media) -> Write[Item] | None:
    if isinstance(holder, Profile):
        if holder.avatar != media.file:
            return None
        return store.update(
            holder.own_key, Profile.avatar.remove(), when=_has_as_avatar(media.own_key)
        )
    kept = [each for each in holder.media if id_of(holder.author_id, each.file) != media.id]
    if len(kept) == len(holder.media):
        return _unedited(holder)
    return store.update(holder.own_key, Post.media.set(kept), when=Post.media == holder.media)


def _unedited(post: Post) -> Write[Item]:
    return store.check(post.own_key, store.equal(Post.edited_at, post.edited_at))
