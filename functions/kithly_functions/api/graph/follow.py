from kithly.accounts import lookup
from kithly.feeds.items import FeedState
from kithly.graph import follows
from kithly.graph.items import Pair
from kithly.graph.views import Relationship
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("PUT /v1/users/{user}/follow", writes=[Pair, FeedState])
def handler(request: Request, user: lookup.UserRef) -> Relationship:
    """Follow a user

    A private account gets a request instead. You can follow up to 10,000 accounts.
    """
    return follows.follow(request, lookup.required_id(user))
