from kithly.graph import lists
from kithly.graph.items import Blocked
from kithly.graph.views import UserList
from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request


@endpoint("GET /v1/me/blocks")
def handler(request: Request, page: Page) -> UserList:
    """List whom you have blocked"""
    return lists.flagged(request, Blocked, page)
