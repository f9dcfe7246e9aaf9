from kithly.platform.runtime.worker import Worker
from kithly_functions.events.publishing import put_events, send_events
from kithly_functions.notifications.delivery import put_notifications, send_notifications

handler = Worker(
    send_events,
    send_notifications,
    put_events,
    put_notifications,
    timeout_seconds=60,
    memory_mb=512,
)
