from kithly.features.accounts import lookup
from kithly.features.graph import blocks
from kithly.model import Pair
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/users/{user}/block", writes=[Pair])
def handler(request: Request, user: lookup.UserRef) -> None:
    """Unblock a user

    What the block ended does not come back.
    """
    if user_id := lookup.user_id(user):
        blocks.unblock(request.user_id, user_id)
