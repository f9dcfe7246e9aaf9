from kithly.features.graph import lists
from kithly.features.graph.items import Blocked
from kithly.features.graph.views import UserList
from kithly_functions.http import Page, Request, endpoint


@endpoint("GET /v1/me/blocks")
def handler(request: Request, page: Page) -> UserList:
    """List whom you have blocked"""
    return lists.flagged(request, Blocked, page)
