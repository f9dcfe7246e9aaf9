"""The day that trends look back over, and the ranking that finds their candidates."""

import math

from kithly import clock, ids
from kithly.hashtags.items import TagCount
from kithly.posts.entities import TAG_ID_LENGTH
from kithly.store.boards import Order, Ranking

HOURS = 24
_HOURS_PER_DOUBLING = 6


def hour_of(post_id: str) -> int:
    return ids.created_at(post_id) // clock.HOUR


def first_hour() -> int:
    return clock.now() // clock.HOUR - HOURS + 1


def first_id() -> str:
    """Sorts just before every post that counts."""
    return ids.time_prefix(first_hour() * clock.HOUR)


def accounts(count: TagCount) -> int:
    first = first_hour()
    return sum(number for hour, number in count.by_hour if hour >= first)


def heat(accounts: int, last_hour: int) -> float:
    """Does not depend on the present time, so tags that have gone quiet sink with no job."""
    return math.log2(accounts) + last_hour / _HOURS_PER_DOUBLING if accounts > 0 else 0


HOTTEST = Order("hottest", lambda _, accounts, last_hour: heat(accounts, last_hour))
TAGS = Ranking("tags", (HOTTEST,), capacity=500, id_length=TAG_ID_LENGTH, shards=4)
