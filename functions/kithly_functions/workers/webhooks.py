from kithly.platform.runtime.worker import Worker
from kithly_functions.events.publishing import send_events
from kithly_functions.notifications.delivery import send_notifications

handler = Worker(send_events, send_notifications, timeout_seconds=60, memory_mb=512)
