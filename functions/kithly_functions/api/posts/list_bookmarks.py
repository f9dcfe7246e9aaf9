from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.posts import lists
from kithly.posts.views import PostList


@endpoint("GET /v1/me/bookmarks")
def handler(request: Request, page: Page) -> PostList:
    """List your bookmarks

    The most recently bookmarked comes first.
    """
    return lists.bookmarks(request, page)
