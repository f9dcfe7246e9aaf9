from kithly.posts import reactors
from kithly.posts.items import Bookmark, Post, Reaction, Reactor
from kithly.posts.messages import ReactionChanged
from kithly.runtime.worker import Worker, job


@job(ReactionChanged, writes=[Reactor, Post, Reaction, Bookmark])
def settle_reactions(changes: list[ReactionChanged]) -> None:
    reactors.settle(changes)


handler = Worker(settle_reactions, timeout_seconds=60)
