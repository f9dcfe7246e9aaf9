from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.posts import pages, undoing
from kithly.posts.items import DOWNVOTE, Reaction


@endpoint("DELETE /v1/posts/{id}/downvote", writes=[Reaction])
def handler(request: Request, id: pages.PostId) -> None:
    """Withdraw your downvote"""
    undoing.unvote(Reaction.key(request.user_id, pages.required_id(id)), DOWNVOTE)
