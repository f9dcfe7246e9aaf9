from kithly.features.graph import lists
from kithly.features.graph.items import FollowRequest
from kithly.features.graph.views import UserList
from kithly_functions.http import Page, Request, endpoint


@endpoint("GET /v1/me/follow-requests")
def handler(request: Request, page: Page) -> UserList:
    """List who has asked to follow you, newest first"""
    return lists.requests(request, FollowRequest, page)
