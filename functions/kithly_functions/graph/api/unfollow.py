from kithly.features.accounts import lookup
from kithly.features.graph import follows
from kithly.model import Pair
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/users/{user}/follow", writes=[Pair])
def handler(request: Request, user: lookup.UserRef) -> None:
    """Unfollow a user

    Also withdraws a request. Succeeds whether or not there was anything to undo.
    """
    if user_id := lookup.user_id(user):
        follows.unfollow(request.user_id, user_id)
