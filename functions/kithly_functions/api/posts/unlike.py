from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.posts import pages, undoing
from kithly.posts.items import LIKE, Reaction


@endpoint("DELETE /v1/posts/{id}/like", writes=[Reaction])
def handler(request: Request, id: pages.PostId) -> None:
    """Withdraw your like"""
    undoing.unvote(Reaction.key(request.user_id, pages.required_id(id)), LIKE)
