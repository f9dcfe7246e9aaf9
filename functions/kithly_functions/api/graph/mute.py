from kithly.accounts import lookup
from kithly.graph import blocks
from kithly.graph.items import Muted, Pair
from kithly.graph.views import Relationship
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("PUT /v1/users/{user}/mute", writes=[Pair, Muted])
def handler(request: Request, user: lookup.UserRef) -> Relationship:
    """Mute a user

    Clears them from your feeds and notifications. They are not told.
    """
    return blocks.mute(request, lookup.required_id(user))
