from kithly.accounts import lookup
from kithly.feeds.items import FeedState
from kithly.graph import followers
from kithly.graph.items import Pair
from kithly.graph.views import Relationship
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("PUT /v1/me/followers/{user}", writes=[Pair, FeedState])
def handler(request: Request, user: lookup.UserRef) -> Relationship:
    """Approve a follow request

    404 where the user has not asked, or has withdrawn.
    """
    return followers.approve(request, lookup.required_id(user))
