from kithly.hashtags import feed
from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.posts.views import PostList


@endpoint("GET /v1/feeds/hashtag", auth=Auth.OPTIONAL)
def handler(request: Request, tag: feed.Tag, page: Page) -> PostList:
    """List public posts with a hashtag"""
    return feed.hashtag_page(request.viewer, tag, page)
