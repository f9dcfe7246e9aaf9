from kithly.events import views, webhooks
from kithly.events.messages import SendEvent
from kithly.runtime.worker import Worker, job
from kithly.secret_settings import WEBHOOK_SECRET


@job(SendEvent, also=[WEBHOOK_SECRET.grant])
def send_events(messages: list[SendEvent]) -> None:
    webhooks.deliver(messages, lambda message: views.render(message.event))


handler = Worker(send_events, timeout_seconds=60, memory_mb=512)
