"""Reposting and bookmarking: reactions that each store an item beside them."""

from typing import TypeVar

from pynamodb.attributes import Attribute

from kithly.features.posts import permissions, views
from kithly.features.posts.creating import profile_post
from kithly.features.posts.pages import accessible_post, required_id
from kithly.features.reactions.items import Bookmark
from kithly.model import Reaction
from kithly.platform import clock, store
from kithly.platform.http import Request
from kithly.platform.store import Item
from kithly.reading import ViewerLoader, visibility

V = TypeVar("V")


def repost(request: Request, post_id: str) -> views.Reacted:
    loader = ViewerLoader(request.viewer)
    reaction = _reaction_to(loader, request.user_id, post_id)
    if reaction.repost_id is None and not visibility.is_public(loader, post_id):
        # The same request, sent twice, may have got through while the post was still public.
        reaction = store.get(reaction.own_key) or reaction
    if reaction.repost_id is None:
        permissions.require_public(loader, post_id)
        own = profile_post(loader, request.user_id, "public")
        own.repost_of = post_id
        reaction = _add(reaction, Reaction.repost_id, own.id, own)
    return views.reacted(reaction)


def bookmark(request: Request, post_id: str) -> views.Reacted:
    reaction = _reaction_to(ViewerLoader(request.viewer), request.user_id, post_id)
    if reaction.bookmarked_at is None:
        now = clock.now()
        listed = Bookmark.key(request.user_id, now, post_id).new()
        reaction = _add(reaction, Reaction.bookmarked_at, now, listed)
    return views.reacted(reaction)


def _reaction_to(loader: ViewerLoader, user_id: str, post_id: str) -> Reaction:
    key = Reaction.key(user_id, required_id(post_id))
    loader.load(users=[user_id], access_to=[post_id], also=[key])
    accessible_post(loader, post_id)
    return loader.get(key) or key.new()


def _add(reaction: Reaction, attribute: Attribute[V], value: V, companion: Item) -> Reaction:
    """Sets an attribute and stores the item that it names, unless another request just has."""
    mark = store.update(reaction.own_key, attribute.set(value), when=attribute.does_not_exist())
    store.try_commit(mark, store.put(companion))
    setattr(reaction, attribute.attr_name, value)
    return reaction
