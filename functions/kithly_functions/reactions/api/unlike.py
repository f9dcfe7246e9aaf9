from kithly.features.posts import pages
from kithly.features.reactions import undoing
from kithly.model import LIKE, Reaction
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/posts/{id}/like", tag="posts", writes=[Reaction])
def handler(request: Request, id: pages.PostId) -> None:
    """Withdraw your like"""
    undoing.unvote(Reaction.key(request.user_id, pages.required_id(id)), LIKE)
