from kithly.features.graph import lists
from kithly.features.graph.items import Muted
from kithly.features.graph.views import UserList
from kithly_functions.http import Page, Request, endpoint


@endpoint("GET /v1/me/mutes")
def handler(request: Request, page: Page) -> UserList:
    """List whom you have muted"""
    return lists.flagged(request, Muted, page)
