from kithly.accounts.items import Profile
from kithly.feeds import publishing, pulling
from kithly.feeds.items import Delivery, Outbox
from kithly.feeds.messages import AnnouncePull, AuthorGrew, Deliver, ProfilePostChanged, PushOnward
from kithly.posts.items import Authored
from kithly.runtime.worker import Worker, job
from kithly.store import edges


@job(
    ProfilePostChanged,
    writes=[Outbox, Delivery, Authored, Profile],
    sends=[Deliver, PushOnward, AnnouncePull],
)
def publish(changes: list[ProfilePostChanged]) -> None:
    publishing.publish(change.post_id for change in changes)
    edges.reconcile(Authored.key(change.post_id) for change in changes)


@job(AuthorGrew, writes=[Outbox], sends=[AnnouncePull])
def reconsider(authors: list[AuthorGrew]) -> None:
    for author in authors:
        pulling.reconsider(author.author_id)


handler = Worker(publish, reconsider)
