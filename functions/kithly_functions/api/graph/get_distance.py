from kithly.accounts import lookup
from kithly.graph import distance
from kithly.graph.items import Via
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("GET /v1/users/{user}/distance")
def handler(request: Request, user: lookup.UserRef, via: Via = "follows") -> distance.Distance:
    """Find how you are connected to a user

    Gives one of the shortest paths, of up to 6 steps.
    """
    return distance.to_one(request, via, user)
