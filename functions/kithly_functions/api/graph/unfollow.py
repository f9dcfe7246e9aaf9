from kithly.accounts import lookup
from kithly.graph import follows
from kithly.graph.items import Pair
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("DELETE /v1/users/{user}/follow", writes=[Pair])
def handler(request: Request, user: lookup.UserRef) -> None:
    """Unfollow a user

    Also withdraws a request. Succeeds whether or not there was anything to undo.
    """
    if user_id := lookup.user_id(user):
        follows.unfollow(request.user_id, user_id)
