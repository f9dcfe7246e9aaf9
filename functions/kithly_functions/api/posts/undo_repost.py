from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.posts import pages, undoing
from kithly.posts.items import Post, Reaction


@endpoint("DELETE /v1/posts/{id}/repost", writes=[Reaction, Post])
def handler(request: Request, id: pages.PostId) -> None:
    """Undo your repost"""
    undoing.unrepost(Reaction.key(request.user_id, pages.required_id(id)))
