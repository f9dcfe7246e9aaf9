"""How notifications are shown: load, filter, render."""

from collections.abc import Sequence
from datetime import datetime
from typing import cast

from pydantic import Field

from kithly import clock, visibility
from kithly.accounts.views import Card, card
from kithly.http.paging import Listing
from kithly.http.schema import View
from kithly.notifications.items import Kind, Notification
from kithly.posts import views as posts
from kithly.scene import Scene

_CARDS = 3


class NotificationView(View):
    id: str = Field(description="Changes when someone new joins a group of likes or reposts.")
    kind: Kind
    actors: list[Card] = Field(description="Up to 3, newest first.")
    actor_count: int
    post: posts.PostView | None = Field(
        description="What was liked or reposted, or else the new post, quote or comment."
    )
    read: bool
    created_at: datetime


class Unread(View):
    unread: int = Field(description="How many items of the whole list are unread, up to 99.")


class NotificationList(Unread, Listing[NotificationView]):
    pass


def load(scene: Scene, shown: Sequence[Notification], counted: Sequence[Notification] = ()) -> None:
    """Those that are only `counted` need less: a single visible actor, and no post to render."""
    every = [*shown, *counted]
    scene.load(
        users=[
            *(actor_id for each in shown for actor_id in each.actor_ids),
            *(each.actor_ids[0] for each in counted),
        ],
        communities=[each.community_id for each in every if each.community_id],
        scattered_posts=[each.post_id for each in shown if each.post_id],
        access_to=[
            post_id for each in every for post_id in (each.post_id, each.root_id) if post_id
        ],
    )
    in_doubt = (each for each in counted if not visibility.hears_from(scene, each.actor_ids[0]))
    scene.load(users=[actor_id for each in in_doubt for actor_id in each.actor_ids])


def is_visible(scene: Scene, notification: Notification) -> bool:
    if not any(visibility.hears_from(scene, actor_id) for actor_id in notification.actor_ids):
        return False
    if notification.post_id is None:
        return True
    post = scene.post(notification.post_id)
    if post is None or not visibility.can_see_post(scene, post.id):
        return False
    return notification.kind != "mention" or scene.viewer.id in dict(post.mentions)


def render(scene: Scene, notification: Notification, *, read: bool) -> NotificationView:
    heard = [each for each in notification.actor_ids if visibility.hears_from(scene, each)]
    post_id = notification.post_id
    post = posts.render(scene, post_id, as_feed=True) if post_id else None
    actor_count = notification.actor_count
    if post and notification.overflowed:
        likes, reposts = (
            post.counts.likes - post.viewer.liked,
            post.counts.reposts - post.viewer.reposted,
        )
        actor_count = max(actor_count, likes if notification.kind == "like" else reposts)
    return NotificationView(
        id=notification.id,
        kind=cast(Kind, notification.kind),
        actors=[card(profile) for profile in map(scene.profile, heard[:_CARDS]) if profile],
        actor_count=actor_count - (len(notification.actor_ids) - len(heard)),
        post=post,
        read=read,
        created_at=clock.to_datetime(notification.created_at),
    )
