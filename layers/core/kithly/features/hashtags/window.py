"""The day that trends look back over."""

from kithly.features.hashtags.items import TagCount
from kithly.platform import clock, ids

HOURS = 24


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
