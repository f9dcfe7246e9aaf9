from kithly.feeds import pulling
from kithly.feeds.items import FeedState, Outbox
from kithly.feeds.messages import AnnouncePull
from kithly.runtime.worker import job


@job(AnnouncePull, writes=[FeedState, Outbox], sends=[AnnouncePull])
def announce_pull(authors: list[AnnouncePull]) -> None:
    for author in authors:
        pulling.announce(author.author_id)
