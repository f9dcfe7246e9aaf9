from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.posts.views import PostList
from kithly.ranks import lists
from kithly.store.rankings import NEWEST_FIRST


@endpoint("GET /v1/feeds/latest", auth=Auth.OPTIONAL)
def handler(request: Request, page: Page) -> PostList:
    """Read the newest public posts of the whole site"""
    return lists.site_posts(request.viewer, NEWEST_FIRST, page)
