from kithly.feeds.items import FeedState, Timeline
from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.posts.views import PostList
from kithly.ranks.home_top import home_top


@endpoint("GET /v1/feeds/home/top", writes=[FeedState, Timeline])
def handler(request: Request, page: Page) -> PostList:
    """Read the best of your home feed

    Its newest 200 posts, ranked by likes, reposts, comments, followers and age.
    """
    return home_top(request, page)
