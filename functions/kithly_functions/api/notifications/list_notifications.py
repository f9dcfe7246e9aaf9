from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.notifications import inbox
from kithly.notifications.messages import ShelveHidden
from kithly.notifications.views import NotificationList


@endpoint("GET /v1/notifications", sends=[ShelveHidden])
def handler(request: Request, page: Page) -> NotificationList:
    """List your notifications

    Newest first, for 90 days. The likes of one post are one item, and so are its reposts.
    """
    return inbox.read_page(request.user_id, page)
