"""What runs out as a site grows: quotas that can be raised, and keys that cannot."""

from collections import Counter
from typing import NamedTuple

from kithly.platform.runtime.worker import Worker
from kithly.platform.store import shards
from kithly.settings import LIST_SHARDS, Settings
from kithly_cli.estimate.load import SECONDS_A_DAY, WRITES
from kithly_functions import catalog

_WRITE_UNITS_A_KEY = 1000
_MOVE = 2
"""A change of rank deletes one entry and writes another, in the same shard."""


class Limit(NamedTuple):
    name: str
    needed: float
    """At the peak."""
    allowed: float

    @property
    def share(self) -> float:
        return self.needed / self.allowed


def quotas(day: Counter[str], peak: float) -> list[Limit]:
    """AWS's defaults, and the caps that the stack puts on its requests and workers."""
    rate = {unit: each * peak / SECONDS_A_DAY for unit, each in day.items()}
    workers = catalog.of_kind(Worker)
    return [
        Limit("API Gateway requests a second", rate["requests"], 10_000),
        Limit("the setting requests_per_second", rate["requests"], Settings().requests_per_second),
        Limit("Lambda concurrency", rate["seconds"], 1000),
        Limit("DynamoDB read units a second", rate["read_units"], 40_000),
        Limit("DynamoDB write units a second", rate["write_units"], 40_000),
        *(
            Limit(f'worker_concurrency["{each.queue.name}"]', busy, each.queue.max_concurrency)
            for name, each in workers.items()
            if (busy := rate.get(f"seconds in {name}"))
        ),
    ]


def list_shards(daily_users: int, peak: float) -> int:
    """The least value of the setting at which no shared key is full, or else its greatest."""
    enough = (each for each in LIST_SHARDS if hot_keys(daily_users, peak, each)[0].share <= 1)
    return next(enough, LIST_SHARDS[-1])


def hot_keys(daily_users: int, peak: float, shard_count: int) -> list[Limit]:
    """Write units a second on the keys that the whole site shares, the hottest first."""
    rate = {action: each * daily_users * peak / SECONDS_A_DAY for action, each in WRITES.items()}
    newest_first = max(shard_count, shards.FEWEST_FOR_NEWEST_FIRST)
    needs = {
        "each shard of /v1/feeds/top": _MOVE * rate["like"] / shard_count,
        "each shard of /v1/feeds/latest": rate["post"] / newest_first,
        "each shard of trends, if every post has a hashtag": _MOVE * rate["post"] / shard_count,
        "each shard of the most followed accounts": _MOVE * rate["follow"] / shard_count,
    }
    keys = (Limit(name, needed, _WRITE_UNITS_A_KEY) for name, needed in needs.items())
    return sorted(keys, key=lambda key: -key.needed)
