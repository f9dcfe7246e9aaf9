from kithly.features.accounts import lookup
from kithly.features.graph import blocks
from kithly.model import Pair
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/users/{user}/mute", writes=[Pair])
def handler(request: Request, user: lookup.UserRef) -> None:
    """Unmute a user

    Succeeds whether or not there was anything to undo.
    """
    if user_id := lookup.user_id(user):
        blocks.unmute(request.user_id, user_id)
