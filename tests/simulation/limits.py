"""Small limits, so that a world of six people has celebrities, full timelines and many pages."""

from kithly.settings import PREFIX
from kithly_infra.local.runtime import functions

_SMALL = {
    "kithly.communities.sweeping._PAGE": 2,
    "kithly.feeds.fanout.CHUNK": 2,
    "kithly.feeds.fanout._FOLLOWERS_PER_PAGE": 3,
    "kithly.feeds.home.FEW_PAIRS": 2,
    "kithly.feeds.publishing.OUTBOX_SIZE": 5,
    "kithly.feeds.pulling.FREQUENT_POSTS": 5,
    "kithly.feeds.pulling._FOLLOWERS_PER_PAGE": 2,
    "kithly.feeds.timelines.SIZE": 8,
    "kithly.graph.followers._REQUESTS_PER_PAGE": 1,
    "kithly.graph.neighbours._TIES_PER_PAGE": 2,
    "kithly.graph.ties.SAMPLE": 2,
    "kithly.hashtags.indexing._PAGE": 2,
    "kithly.notifications.audiences._TOLD_AT_ONCE": 1,
    "kithly.notifications.inbox._SHELVE_AT": 1,
    "kithly.notifications.shelving._PAGE": 2,
    "kithly.posts.reactors._REACTORS_PER_PAGE": 2,
    "kithly.scene.FEW_PAIRS": 2,
    "kithly.http.walks.MAX_FILTERED": 3,
    "kithly.http.walks.MAX_SERVED": 2,
    "kithly.http.walks._MAX_ROWS": 2,
    "kithly.ranks.relisting._PAGE": 2,
    "kithly.threads.settling._PAGE": 2,
}


def shrink(patch, chance):
    functions()  # A module imported later would keep this episode's limits for good.
    for name, value in _SMALL.items():
        if chance.random() < 0.6:
            patch.setattr(name, value)
    patch.setenv(f"{PREFIX}CELEBRITY_FOLLOWERS", str(chance.choice([2, 4, 10_000])))
    patch.setenv(f"{PREFIX}FEED_LEASE_SECONDS", str(chance.choice([10, 60, 86_400])))
