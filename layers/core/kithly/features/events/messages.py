"""Messages that take an event to the team's backend."""

from kithly.lifecycle.events import EventRecord
from kithly.model.queues import WEBHOOKS
from kithly.platform.runtime.messages import Message


class OutboundEvent(Message):
    event: EventRecord
    user_external_id: str | None = None
    """Only where it can no longer be looked up."""


class SendEvent(OutboundEvent, queue=WEBHOOKS, name="SendEvent"):
    """To the webhook."""


class PutEvent(OutboundEvent, queue=WEBHOOKS, name="PutEvent"):
    """To the bus. A message of its own, so that a failure there repeats no webhook."""
