from kithly.accounts import lookup
from kithly.feeds.items import FeedState
from kithly.graph import friends
from kithly.graph.items import Friend, Pair
from kithly.graph.views import Relationship
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("PUT /v1/users/{user}/friend", writes=[Pair, Friend, FeedState])
def handler(request: Request, user: lookup.UserRef) -> Relationship:
    """Ask for friendship, or accept it

    New friends follow each other. You can have up to 5,000.
    """
    return friends.ask_or_accept(request, lookup.required_id(user))
