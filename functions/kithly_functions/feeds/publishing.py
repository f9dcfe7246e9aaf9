from collections.abc import Iterator

from kithly.features.feeds import fanout, publishing, pulling
from kithly.features.feeds.items import Delivery, Outbox
from kithly.features.feeds.messages import (
    AnnouncePull,
    AuthorGrew,
    Deliver,
    ProfilePostChanged,
    PushOnward,
)
from kithly.features.posts.items import Authored
from kithly.model import FeedState, Post, Profile
from kithly.platform import ids
from kithly.platform.store import edges
from kithly.settings import settings
from kithly_functions.jobs import Change, Message, job, route, single_job


@route(Post, sends=[ProfilePostChanged])
def profile_post_changed(change: Change[Post]) -> Iterator[Message]:
    if ids.profile_of(change.new.id) and change.touches("author_id", "deleted"):
        yield ProfilePostChanged(post_id=change.new.id)


@route(Profile, sends=[AuthorGrew])
def author_became_a_celebrity(change: Change[Profile]) -> Iterator[Message]:
    if change.old.followers < settings().celebrity_followers <= change.new.followers:
        yield AuthorGrew(author_id=change.new.id)


@single_job(PushOnward, writes=[Delivery], sends=[Deliver, PushOnward])
def push_onward(page: PushOnward) -> None:
    fanout.push_onward(page)


@single_job(AnnouncePull, writes=[FeedState, Outbox], sends=[AnnouncePull])
def announce_pull(author: AnnouncePull) -> None:
    pulling.announce(author.author_id)


@single_job(Deliver, writes=[Delivery])
def deliver(chunk: Deliver) -> None:
    fanout.deliver([chunk.entry], chunk.reader_ids)


@job(
    ProfilePostChanged,
    writes=[Outbox, Delivery, Authored, Profile],
    sends=[Deliver, PushOnward, AnnouncePull],
)
def publish(changes: list[ProfilePostChanged]) -> None:
    publishing.publish(change.post_id for change in changes)
    edges.reconcile(Authored.key(change.post_id) for change in changes)


@single_job(AuthorGrew, writes=[Outbox], sends=[AnnouncePull])
def reconsider(author: AuthorGrew) -> None:
    pulling.reconsider(author.author_id)
