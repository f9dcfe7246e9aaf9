"""A new notification as an event, for sockets and for the webhook."""

from collections.abc import Iterable

from kithly.features.events.views import EventView
from kithly.features.notifications import connections, views
from kithly.features.notifications.items import Notification, ReadMark
from kithly.features.notifications.messages import NOTIFICATION_CREATED, Notified
from kithly.lifecycle.events import event_id
from kithly.platform import clock
from kithly.platform.http import Viewer
from kithly.platform.metrics import Metric, record_lag
from kithly.platform.parallel import each
from kithly.reading import ViewerLoader, visibility


def push(messages: Iterable[Notified]) -> None:
    """To each user in order, and to all of them at once."""
    by_user: dict[str, list[Notified]] = {}
    for message in messages:
        by_user.setdefault(message.user_id, []).append(message)

    def push_to(user_id: str) -> None:
        if listening := connections.listening(user_id):
            for event in filter(None, map(event_for, by_user[user_id])):
                connections.send(listening, event.model_dump_json())
                record_lag(Metric.SocketLag, clock.now() - int(event.created_at.timestamp() * 1000))

    each(push_to, by_user)


def event_for(message: Notified) -> EventView | None:
    """Rendered at each delivery, so that no queue holds text, and a retry shows nothing hidden."""
    key = Notification.key(message.user_id, message.notification_id)
    loader = ViewerLoader(Viewer(message.user_id), fresh=True)
    loader.load(users=[message.user_id], also=[key, ReadMark.key(message.user_id)])
    notification, mark = loader.get(key), loader.get(ReadMark.key(message.user_id))
    if notification is None or not visibility.is_active(loader, message.user_id):
        return None
    views.load(loader, [notification])
    if not views.is_visible(loader, notification):
        return None
    shown = views.render(loader, notification, read=mark is not None and mark.covers(key.name))
    return EventView(
        id=event_id(message.user_id, notification.id),
        type=NOTIFICATION_CREATED,
        created_at=shown.created_at,
        data={"user_id": message.user_id, **dict(shown)},
    )
