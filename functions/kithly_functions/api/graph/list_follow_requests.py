from kithly.graph import lists
from kithly.graph.items import FollowRequest
from kithly.graph.views import UserList
from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request


@endpoint("GET /v1/me/follow-requests")
def handler(request: Request, page: Page) -> UserList:
    """List who has asked to follow you, newest first"""
    return lists.requests(request, FollowRequest, page)
