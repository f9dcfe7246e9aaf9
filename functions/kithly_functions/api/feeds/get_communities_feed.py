from typing import Literal

from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.posts.views import PostList
from kithly.ranks import lists, orders


@endpoint("GET /v1/feeds/communities")
def handler(request: Request, page: Page, sort: Literal["hot", "new"] = "hot") -> PostList:
    """Read the posts of your communities"""
    return lists.communities_feed(request, orders.named(sort), page)
