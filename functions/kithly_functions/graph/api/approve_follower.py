from kithly.features.accounts import lookup
from kithly.features.graph import followers
from kithly.features.graph.views import Relationship
from kithly.model import FeedState, Pair
from kithly_functions.http import Request, endpoint


@endpoint("PUT /v1/me/followers/{user}", writes=[Pair, FeedState])
def handler(request: Request, user: lookup.UserRef) -> Relationship:
    """Approve a follow request

    404 where the user has not asked, or has withdrawn.
    """
    return followers.approve(request, lookup.required_id(user))
