from kithly.features.accounts import lookup
from kithly.features.graph import friends
from kithly.model import Pair
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/users/{user}/friend", writes=[Pair])
def handler(request: Request, user: lookup.UserRef) -> None:
    """End a friendship

    Also withdraws or declines a request. Ends the follows that the friendship made, and no others.
    """
    if user_id := lookup.user_id(user):
        friends.end(request.user_id, user_id)
