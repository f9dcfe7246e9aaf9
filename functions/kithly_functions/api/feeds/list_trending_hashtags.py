from kithly.hashtags import trends
from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Page


@endpoint("GET /v1/trends/hashtags", auth=Auth.OPTIONAL)
def handler(page: Page) -> trends.TrendList:
    """List trending hashtags

    Those that the most accounts have used in public over the past day come first.
    """
    return trends.trends_page(page)
