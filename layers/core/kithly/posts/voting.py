"""Liking and downvoting."""

from kithly import store
from kithly.http import problems
from kithly.http.request import Request
from kithly.posts import permissions, views
from kithly.posts.items import DOWNVOTE, Reaction
from kithly.posts.pages import accessible_post
from kithly.scene import Scene


def vote(request: Request, post_id: str, direction: int) -> views.Reacted:
    """One write, to the voter's own item, however many others are voting."""
    scene = Scene(request.viewer)
    post = accessible_post(scene, post_id)
    if direction == DOWNVOTE and not post.community_id:
        raise problems.invalid("id", "only posts in communities take downvotes", "no_downvotes")
    permissions.require_voice(scene, post.community_id)
    key = Reaction.key(request.user_id, post_id)
    return views.reacted(store.apply(store.update(key, Reaction.vote.set(direction), when=None)))
