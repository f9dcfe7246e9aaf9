"""Messages about notifications."""

from kithly.events.messages import WEBHOOKS
from kithly.notifications.items import Kind
from kithly.runtime.messages import AUDIENCES, BULK, Message, Queue

NOTIFICATIONS = Queue("notifications", pack=20)
NOTIFICATION_CREATED = "notification.created"


class Acted(Message):
    """Something was done or undone. One class for all kinds, so that a batch keeps its order."""

    QUEUE = NOTIFICATIONS

    kind: Kind
    """For a new post of any sort, "post"; for an edit that changes its mentions, "mention"."""
    actor_id: str
    target_id: str
    """A user or a post."""


class TellSubscribers(Message):
    QUEUE = AUDIENCES

    post_id: str
    target_id: str
    past: str


class ShelveHidden(Message):
    """A read has met many hidden notifications, from the id `start` down."""

    QUEUE = BULK

    user_id: str
    start: str


class Unshelve(Message):
    """What this actor did may show again, to one user or to all."""

    QUEUE = BULK

    actor_id: str
    user_id: str = ""


class SubscriptionChanged(Message):
    QUEUE = NOTIFICATIONS

    user_id: str
    target_id: str


class Notified(Message):
    user_id: str
    notification_id: str


class PushNotification(Notified):
    QUEUE = NOTIFICATIONS


class SendNotification(Notified):
    QUEUE = WEBHOOKS


class SocketsInDoubt(Message):
    """Some of the user's sockets may have to close."""

    QUEUE = NOTIFICATIONS

    user_id: str
