from kithly.features.feeds.home import home_page
from kithly.features.feeds.items import Timeline
from kithly.features.posts.views import PostList
from kithly.model import FeedState
from kithly_functions.http import Page, Request, endpoint


@endpoint("GET /v1/feeds/home", writes=[FeedState, Timeline])
def handler(request: Request, page: Page) -> PostList:
    """Read your home feed

    Your posts and those of everyone you follow, newest first, to any depth.
    """
    return home_page(request, page)
