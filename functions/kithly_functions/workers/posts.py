from kithly.hashtags import indexing
from kithly.hashtags.items import RankedTag, TagCount, Tagged, TagUse
from kithly.hashtags.messages import TagCounted, TagsChanged
from kithly.posts import reactors
from kithly.posts.items import Bookmark, Post, Reaction, Reactor
from kithly.posts.messages import ReactionChanged
from kithly.runtime.worker import Worker, job
from kithly.store import rankings


@job(ReactionChanged, writes=[Reactor, Post, Reaction, Bookmark])
def settle_reactions(changes: list[ReactionChanged]) -> None:
    reactors.settle(changes)


@job(TagsChanged, writes=[Tagged, TagUse, TagCount])
def index_hashtags(changes: list[TagsChanged]) -> None:
    indexing.index(changes)


@job(TagCounted, writes=[RankedTag])
def rank_hashtags(changes: list[TagCounted]) -> None:
    rankings.refile(RankedTag, ((change.tag, change.entries) for change in changes))


handler = Worker(settle_reactions, index_hashtags, rank_hashtags, timeout_seconds=60, memory_mb=512)
