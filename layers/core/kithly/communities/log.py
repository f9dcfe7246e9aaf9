"""A community's moderation log."""

from datetime import datetime
from typing import cast

from pydantic import Field

from kithly import clock, ids, store
from kithly.accounts.views import Card
from kithly.communities import lookup, views
from kithly.communities.items import LogEntry, LoggedAction
from kithly.http.paging import Listing, Page
from kithly.http.request import Viewer
from kithly.http.schema import View
from kithly.parallel import together
from kithly.scene import Scene


class LogEntryView(View):
    id: str
    action: LoggedAction
    moderator: Card | None = Field(description="Null for the service key, or an account now gone.")
    user: Card | None = Field(description="Who was acted on, or the post's author.")
    post_id: str | None
    created_at: datetime


class Log(Listing[LogEntryView]):
    pass


def record(
    moderator: Viewer,
    community_id: str,
    action: LoggedAction,
    *,
    user_id: str | None = None,
    post_id: str | None = None,
) -> store.Write[LogEntry]:
    key = LogEntry.key(community_id, ids.new_timed_id())
    entry = key.new(action=action, moderator_id=moderator.id, user_id=user_id, post_id=post_id)
    return store.put(entry)


def read_log(viewer: Viewer, community_id: str, page: Page) -> Log:
    scene = Scene(viewer)
    _, _, (entries, cursor) = together(
        scene.load_pairs_if_few,
        lambda: lookup.moderated(scene, community_id),
        lambda: page.read(LogEntry, community_id, descending=True),
    )
    named = (user_id for entry in entries for user_id in (entry.moderator_id, entry.user_id))
    scene.load(users=filter(None, named))
    return Log(items=[_render(scene, entry) for entry in entries], next_cursor=cursor)


def _render(scene: Scene, entry: LogEntry) -> LogEntryView:
    return LogEntryView(
        id=entry.id,
        action=cast(LoggedAction, entry.action),
        moderator=views.card_in(scene, entry.moderator_id, entry.key_owner),
        user=views.card_in(scene, entry.user_id, entry.key_owner),
        post_id=entry.post_id,
        created_at=clock.to_datetime(ids.created_at(entry.id)),
    )
