from kithly.features.posts import pages
from kithly.features.reactions import undoing
from kithly.model import Post, Reaction
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/posts/{id}/repost", tag="posts", writes=[Reaction, Post])
def handler(request: Request, id: pages.PostId) -> None:
    """Undo your repost"""
    undoing.unrepost(Reaction.key(request.user_id, pages.required_id(id)))
