from pydantic import Field

from kithly.features.notifications import inbox
from kithly.features.notifications.items import ReadMark
from kithly.features.notifications.views import Unread
from kithly_functions.http import Body, Request, endpoint


class ReadUpTo(Body):
    up_to: str | None = Field(None, description="A notification's id. All where absent.")


@endpoint("PUT /v1/notifications/read", refuses=[404], writes=[ReadMark])
def handler(request: Request, body: ReadUpTo) -> Unread:
    """Mark notifications as read

    The one named, and all that are older.
    """
    return inbox.mark_read(request.user_id, body.up_to)
