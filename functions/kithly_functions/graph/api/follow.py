from kithly.features.accounts import lookup
from kithly.features.graph import follows
from kithly.features.graph.views import Relationship
from kithly.model import FeedState, Pair
from kithly_functions.http import Request, endpoint


@endpoint("PUT /v1/users/{user}/follow", writes=[Pair, FeedState])
def handler(request: Request, user: lookup.UserRef) -> Relationship:
    """Follow a user

    A private account gets a request instead. You can follow up to 10,000 accounts.
    """
    return follows.follow(request, lookup.required_id(user))
