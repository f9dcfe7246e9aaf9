from kithly.accounts import lookup
from kithly.graph import friends
from kithly.graph.items import Pair
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("DELETE /v1/users/{user}/friend", writes=[Pair])
def handler(request: Request, user: lookup.UserRef) -> None:
    """End a friendship

    Also withdraws or declines a request. Ends the follows that the friendship made, and no others.
    """
    if user_id := lookup.user_id(user):
        friends.end(request.user_id, user_id)
