"""How an event is shown, to webhooks and to sockets."""

from datetime import datetime
from typing import Any

from pydantic import computed_field

from kithly.lifecycle.events import EventRecord
from kithly.platform import clock
from kithly.platform.http import View


class EventView(View):
    id: str
    type: str
    created_at: datetime
    data: dict[str, Any]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def timestamp(self) -> datetime:
        """Standard Webhooks' name for `created_at`."""
        return self.created_at


def render(event: EventRecord) -> EventView:
    created_at = clock.to_datetime(event.at)
    return EventView(id=event.id, type=event.type, created_at=created_at, data=event.data())
