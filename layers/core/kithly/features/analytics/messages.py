"""Messages about analytics."""

from collections.abc import Iterable, Iterator
from typing import Literal

from kithly.lifecycle.events import EventRecord
from kithly.model import MEMBERS
from kithly.model.queues import COMMUNITIES
from kithly.platform import ids
from kithly.platform.runtime.messages import Message

Total = Literal["posts", "comments", "votes", "joins", "leaves"]


class CountActivity(Message, queue=COMMUNITIES, name="CountActivity"):
    event_id: str
    total: Total
    at: int
    user_id: str
    community_id: str | None
    """A vote does not know its community, so the worker looks at its post."""
    post_id: str | None


def activity_in(events: Iterable[EventRecord]) -> Iterator[CountActivity]:
    for event in events:
        if event.user_id and (total := _total_of(event)):
            yield CountActivity(
                event_id=event.id,
                total=total,
                at=event.at,
                user_id=event.user_id,
                community_id=event.community_id,
                post_id=event.post_id,
            )


def _total_of(event: EventRecord) -> Total | None:
    match event.type:
        case "post.created" if event.community_id:
            return "posts"
        case "comment.created" if event.community_id:
            return "comments"
        case "like.created" | "downvote.created" if not ids.profile_of(event.post_id or ""):
            return "votes"
    if (event.role in MEMBERS) != (event.previous_role in MEMBERS):
        return "joins" if event.role in MEMBERS else "leaves"
    return None
