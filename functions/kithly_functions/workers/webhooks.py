from kithly.events import views, webhooks
from kithly.events.messages import SendEvent
from kithly.notifications import announcing
from kithly.notifications.messages import SendNotification
from kithly.runtime.access import link_to_media
from kithly.runtime.worker import Worker, job
from kithly.secret_settings import WEBHOOK_SECRET


@job(SendEvent, also=[WEBHOOK_SECRET.grant])
def send_events(messages: list[SendEvent]) -> None:
    webhooks.deliver(messages, lambda message: views.render(message.event))


@job(SendNotification, also=[WEBHOOK_SECRET.grant, *link_to_media()])
def send_notifications(messages: list[SendNotification]) -> None:
    webhooks.deliver(messages, announcing.event_for)


handler = Worker(send_events, send_notifications, timeout_seconds=60, memory_mb=512)
