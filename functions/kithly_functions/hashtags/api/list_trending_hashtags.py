from kithly.features.hashtags import trends
from kithly_functions.http import Auth, Page, Request, endpoint


@endpoint("GET /v1/trends/hashtags", tag="feeds", auth=Auth.OPTIONAL)
def handler(request: Request, page: Page) -> trends.TrendList:
    """List trending hashtags

    Those that the most accounts have used in public over the past day come first.
    """
    return trends.trends_page(request.viewer, page)
