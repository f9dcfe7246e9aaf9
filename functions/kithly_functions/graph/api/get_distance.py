from kithly.features.accounts import lookup
from kithly.features.graph import distance
from kithly.model import Via
from kithly_functions.http import Request, endpoint


@endpoint("GET /v1/users/{user}/distance")
def handler(request: Request, user: lookup.UserRef, via: Via = "follows") -> distance.Distance:
    """Find how you are connected to a user

    Gives one of the shortest paths, of up to 6 steps.
    """
    return distance.to_one(request, via, user)
