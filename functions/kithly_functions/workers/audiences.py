from kithly.feeds import fanout, pulling
from kithly.feeds.items import Delivery, FeedState, Outbox
from kithly.feeds.messages import AnnouncePull, Deliver, PushOnward
from kithly.graph import followers
from kithly.graph.items import Pair
from kithly.graph.messages import TurnedPublic
from kithly.notifications import audiences
from kithly.notifications.items import Notification, Topic
from kithly.notifications.messages import TellSubscribers
from kithly.ranks import relisting
from kithly.ranks.messages import Relist
from kithly.runtime.worker import Worker, job


@job(TellSubscribers, writes=[Topic, Notification], sends=[TellSubscribers])
def tell_subscribers(pages: list[TellSubscribers]) -> None:
    for page in pages:
        audiences.tell_subscribers(page)


@job(PushOnward, writes=[Delivery], sends=[Deliver, PushOnward])
def push_onward(pages: list[PushOnward]) -> None:
    for page in pages:
        fanout.push_onward(page)


@job(AnnouncePull, writes=[FeedState, Outbox], sends=[AnnouncePull])
def announce_pull(authors: list[AnnouncePull]) -> None:
    for author in authors:
        pulling.announce(author.author_id)


@job(TurnedPublic, writes=[Pair, FeedState], sends=[TurnedPublic])
def admit_waiting(accounts: list[TurnedPublic]) -> None:
    for account in accounts:
        followers.admit_waiting(account.user_id, account.past)


@job(Relist, writes=relisting.WRITES, sends=[Relist])
def relist(pages: list[Relist]) -> None:
    for page in pages:
        relisting.relist_page(page)


handler = Worker(
    relist, tell_subscribers, push_onward, announce_pull, admit_waiting, timeout_seconds=60
)
