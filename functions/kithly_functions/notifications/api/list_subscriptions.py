from kithly.features.notifications import subscriptions
from kithly_functions.http import Page, Request, endpoint


@endpoint("GET /v1/subscriptions")
def handler(request: Request, page: Page) -> subscriptions.SubscriptionList:
    """List your subscriptions"""
    return subscriptions.read_page(request, page)
