from typing import Literal

from kithly.communities import lookup
from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.posts.views import PostList
from kithly.ranks import lists, orders


@endpoint("GET /v1/communities/{name}/posts", auth=Auth.OPTIONAL, refuses=[403])
def handler(
    request: Request,
    name: lookup.CommunityRef,
    page: Page,
    sort: Literal["hot", "new", "top", "controversial"] = "hot",
    window: orders.Window = "day",
) -> PostList:
    """List a community's posts

    In `hot`, pinned posts come first.
    """
    order = orders.named(sort, window)
    return lists.community_posts(request.viewer, lookup.required_id(name), order, page)
