"""A new notification as an event, for sockets and for the webhook."""

from collections.abc import Iterable

from kithly import visibility
from kithly.events.changes import event_id
from kithly.events.views import EventView
from kithly.http.request import Viewer
from kithly.notifications import connections, views
from kithly.notifications.items import Notification, ReadMark
from kithly.notifications.messages import NOTIFICATION_CREATED, Notified
from kithly.parallel import each
from kithly.scene import Scene


def push(messages: Iterable[Notified]) -> None:
    """To each user in order, and to all of them at once."""
    by_user: dict[str, list[Notified]] = {}
    for message in messages:
        by_user.setdefault(message.user_id, []).append(message)

    def push_to(user_id: str) -> None:
        if listening := connections.listening(user_id):
            for event in filter(None, map(event_for, by_user[user_id])):
                connections.send(listening, event.model_dump_json())

    each(push_to, by_user)


def event_for(message: Notified) -> EventView | None:
    """Rendered at each delivery, so that no queue holds text, and a retry shows nothing hidden."""
    key = Notification.key(message.user_id, message.notification_id)
    scene = Scene(Viewer(message.user_id), fresh=True)
    scene.load(users=[message.user_id], also=[key, ReadMark.key(message.user_id)])
    notification, mark = scene.get(key), scene.get(ReadMark.key(message.user_id))
    if notification is None or not visibility.is_active(scene, message.user_id):
        return None
    views.load(scene, [notification])
    if not views.is_visible(scene, notification):
        return None
    shown = views.render(scene, notification, read=mark is not None and mark.covers(key.name))
    return EventView(
        id=event_id(message.user_id, notification.id),
        type=NOTIFICATION_CREATED,
        created_at=shown.created_at,
        data={"user_id": message.user_id, **dict(shown)},
    )
