"""Events: what happened, as ids. docs/events.md lists their types."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from kithly.model.queues import EVENTS
from kithly.platform.runtime.messages import Message
from kithly.platform.runtime.router import Change
from kithly.platform.store import Item

T = TypeVar("T", bound=Item)


class EventRecord(Message, queue=EVENTS, name="Happened"):
    """An event. It holds ids and no text, and every delivery of it is the same."""

    id: str
    type: str
    at: int
    user_id: str | None = None
    """Whose follow, post, reaction or membership it is, whoever changed it."""
    other_user_id: str | None = None
    post_id: str | None = None
    parent_id: str | None = None
    root_id: str | None = None
    quote_id: str | None = None
    community_id: str | None = None
    media_id: str | None = None
    report_id: str | None = None
    status: str | None = None
    role: str | None = None
    previous_role: str | None = None
    imported: bool = False

    def data(self) -> dict[str, str | bool]:
        return self.model_dump(exclude={"id", "type", "at"}, exclude_defaults=True)


class Events(NamedTuple, Generic[T]):
    """The events that a change to one kind of fact amounts to."""

    model: type[T]
    of: Callable[[Change[T]], Iterable[EventRecord]]


def event_id(*parts: str) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:32]


def verb_for(
    change: Change[T], holds: Callable[[T], bool], began: str = "created", ended: str = "deleted"
) -> str | None:
    before, after = holds(change.old), holds(change.new)
    return None if before == after else began if after else ended


def event_for(change: Change[Any], name: str, verb: str, **data: Any) -> EventRecord:
    kind = f"{name}.{verb}"
    return EventRecord(id=event_id(change.id, kind), type=kind, at=change.at, **data)
