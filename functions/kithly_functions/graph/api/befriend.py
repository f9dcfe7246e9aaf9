from kithly.features.accounts import lookup
from kithly.features.graph import friends
from kithly.features.graph.items import Friend
from kithly.features.graph.views import Relationship
from kithly.model import FeedState, Pair
from kithly_functions.http import Request, endpoint


@endpoint("PUT /v1/users/{user}/friend", writes=[Pair, Friend, FeedState])
def handler(request: Request, user: lookup.UserRef) -> Relationship:
    """Ask for friendship, or accept it

    New friends follow each other. You can have up to 5,000.
    """
    return friends.ask_or_accept(request, lookup.required_id(user))
