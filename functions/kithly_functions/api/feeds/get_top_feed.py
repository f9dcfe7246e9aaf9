from typing import Literal

from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.posts.views import PostList
from kithly.ranks import lists, orders


@endpoint("GET /v1/feeds/top", auth=Auth.OPTIONAL)
def handler(
    request: Request, page: Page, sort: Literal["hot", "top"] = "hot", window: orders.Window = "day"
) -> PostList:
    """Read the best public posts of the whole site"""
    return lists.site_posts(request.viewer, orders.named(sort, window), page)
