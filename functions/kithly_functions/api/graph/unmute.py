from kithly.accounts import lookup
from kithly.graph import blocks
from kithly.graph.items import Pair
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("DELETE /v1/users/{user}/mute", writes=[Pair])
def handler(request: Request, user: lookup.UserRef) -> None:
    """Unmute a user

    Succeeds whether or not there was anything to undo.
    """
    if user_id := lookup.user_id(user):
        blocks.unmute(request.user_id, user_id)
