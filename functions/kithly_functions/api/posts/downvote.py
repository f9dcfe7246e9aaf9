from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.posts import pages, voting
from kithly.posts.items import DOWNVOTE, Reaction
from kithly.posts.views import Reacted


@endpoint("PUT /v1/posts/{id}/downvote", refuses=[403], writes=[Reaction])
def handler(request: Request, id: pages.PostId) -> Reacted:
    """Downvote a post

    Only in communities. It replaces a like.
    """
    return voting.vote(request, id, DOWNVOTE)
