from kithly.accounts import lookup
from kithly.graph import blocks
from kithly.graph.items import Pair
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("DELETE /v1/users/{user}/block", writes=[Pair])
def handler(request: Request, user: lookup.UserRef) -> None:
    """Unblock a user

    What the block ended does not come back.
    """
    if user_id := lookup.user_id(user):
        blocks.unblock(request.user_id, user_id)
