from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.posts import pages, voting
from kithly.posts.items import LIKE, Reaction
from kithly.posts.views import Reacted


@endpoint("PUT /v1/posts/{id}/like", refuses=[403], writes=[Reaction])
def handler(request: Request, id: pages.PostId) -> Reacted:
    """Like a post

    In a community, a like is the upvote, and replaces a downvote.
    """
    return voting.vote(request, id, LIKE)
