"""Events as the team's backend gets them: with its own ids for users."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from kithly.features.events import views
from kithly.features.events.messages import OutboundEvent
from kithly.features.events.views import EventView
from kithly.model import Profile
from kithly.platform import store
from kithly.platform.parallel import each
from kithly.platform.runtime.messages import Message

M = TypeVar("M", bound=Message)


def render(message: OutboundEvent) -> EventView:
    return _with_external_id(views.render(message.event), message.user_external_id)


def prepare(messages: Sequence[M], view: Callable[[M], EventView | None]) -> dict[M, EventView]:
    """The event of each message that still has something to say."""
    viewed = zip(messages, each(view, messages), strict=True)
    events = {message: event for message, event in viewed if event}
    user_ids = {event.data["user_id"] for event in events.values() if "user_id" in event.data}
    profiles = store.get_many(map(Profile.key, user_ids)).values()
    external_ids = {profile.id: profile.external_id for profile in profiles}
    return {
        message: _with_external_id(event, external_ids.get(event.data.get("user_id", "")))
        for message, event in events.items()
    }


def _with_external_id(event: EventView, external_id: str | None) -> EventView:
    if external_id is None:
        return event
    return event.model_copy(update={"data": event.data | {"user_external_id": external_id}})
