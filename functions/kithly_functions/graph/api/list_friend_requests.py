from kithly.features.graph import lists
from kithly.features.graph.items import FriendRequest
from kithly.features.graph.views import UserList
from kithly_functions.http import Page, Request, endpoint


@endpoint("GET /v1/me/friend-requests")
def handler(request: Request, page: Page) -> UserList:
    """List who has asked to be your friend, newest first"""
    return lists.requests(request, FriendRequest, page)
