from kithly.features.posts import pages
from kithly.features.reactions import undoing
from kithly.model import DOWNVOTE, Reaction
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/posts/{id}/downvote", tag="posts", writes=[Reaction])
def handler(request: Request, id: pages.PostId) -> None:
    """Withdraw your downvote"""
    undoing.unvote(Reaction.key(request.user_id, pages.required_id(id)), DOWNVOTE)
