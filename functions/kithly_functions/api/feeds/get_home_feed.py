from kithly.feeds.home import home_page
from kithly.feeds.items import FeedState, Timeline
from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.posts.views import PostList


@endpoint("GET /v1/feeds/home", writes=[FeedState, Timeline])
def handler(request: Request, page: Page) -> PostList:
    """Read your home feed

    Your posts and those of everyone you follow, newest first, to any depth.
    """
    return home_page(request, page)
