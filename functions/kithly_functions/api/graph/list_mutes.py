from kithly.graph import lists
from kithly.graph.items import Muted
from kithly.graph.views import UserList
from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request


@endpoint("GET /v1/me/mutes")
def handler(request: Request, page: Page) -> UserList:
    """List whom you have muted"""
    return lists.flagged(request, Muted, page)
