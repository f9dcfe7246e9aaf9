from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.notifications import subscriptions


@endpoint("GET /v1/subscriptions")
def handler(request: Request, page: Page) -> subscriptions.SubscriptionList:
    """List your subscriptions"""
    return subscriptions.read_page(request, page)
