from kithly.feeds.items import FeedState, Timeline
from kithly.http.endpoint import endpoint
from kithly.http.paging import DEFAULT_LIMIT, PageLimit
from kithly.http.request import Request
from kithly.posts.views import PostList
from kithly.ranks.home_top import home_top


@endpoint("GET /v1/feeds/home/top", writes=[FeedState, Timeline])
def handler(request: Request, limit: PageLimit = DEFAULT_LIMIT) -> PostList:
    """Read the best of your home feed

    One page, chosen from its newest 200 posts by likes, reposts, comments, followers and age.
    """
    return home_top(request, limit)
