from kithly.accounts import lookup
from kithly.graph import followers
from kithly.graph.items import Pair
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("DELETE /v1/me/followers/{user}", writes=[Pair])
def handler(request: Request, user: lookup.UserRef) -> None:
    """Remove a follower

    Also declines a request.
    """
    if user_id := lookup.user_id(user):
        followers.remove(request.user_id, user_id)
