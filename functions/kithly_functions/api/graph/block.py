from kithly.accounts import lookup
from kithly.graph import blocks
from kithly.graph.items import Blocked, Pair
from kithly.graph.views import Relationship
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("PUT /v1/users/{user}/block", writes=[Pair, Blocked])
def handler(request: Request, user: lookup.UserRef) -> Relationship:
    """Block a user

    Ends follows, requests and friendship both ways, and hides each of you from the other.
    """
    return blocks.block(request, lookup.required_id(user))
