from kithly.hashtags import trends
from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Page
from kithly.http.request import Request


@endpoint("GET /v1/trends/hashtags", auth=Auth.OPTIONAL)
def handler(request: Request, page: Page) -> trends.TrendList:
    """List trending hashtags

    Those that the most accounts have used in public over the past day come first.
    """
    return trends.trends_page(request.viewer, page)
