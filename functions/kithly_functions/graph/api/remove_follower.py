from kithly.features.accounts import lookup
from kithly.features.graph import followers
from kithly.model import Pair
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/me/followers/{user}", writes=[Pair])
def handler(request: Request, user: lookup.UserRef) -> None:
    """Remove a follower

    Also declines a request.
    """
    if user_id := lookup.user_id(user):
        followers.remove(request.user_id, user_id)
