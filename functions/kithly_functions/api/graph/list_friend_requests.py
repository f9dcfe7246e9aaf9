from kithly.graph import lists
from kithly.graph.items import FriendRequest
from kithly.graph.views import UserList
from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request


@endpoint("GET /v1/me/friend-requests")
def handler(request: Request, page: Page) -> UserList:
    """List who has asked to be your friend, newest first"""
    return lists.requests(request, FriendRequest, page)
