from kithly.features.notifications import inbox
from kithly.features.notifications.messages import ShelveHidden
from kithly.features.notifications.views import NotificationList
from kithly_functions.http import Page, Request, endpoint


@endpoint("GET /v1/notifications", sends=[ShelveHidden])
def handler(request: Request, page: Page) -> NotificationList:
    """List your notifications

    Newest first, for 90 days. The likes of one post are one item, and so are its reposts.
    """
    return inbox.read_page(request.user_id, page)
