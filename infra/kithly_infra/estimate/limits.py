"""What runs out as a site grows: quotas that can be raised, and keys that cannot."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from kithly.ranks.orders import SITE
from kithly.runtime.worker import Worker
from kithly.settings import Settings
from kithly.store import boards, shards
from kithly_functions import catalog
from kithly_infra.estimate.load import SECONDS_A_DAY, WRITES

_WRITE_UNITS_A_KEY = 1000


class Limit(NamedTuple):
    name: str
    needed: float
    """At the peak."""
    allowed: float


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


def hot_keys(daily_users: int, peak: float) -> list[Limit]:
    """Write units a second on the keys that the whole site shares, the hottest first."""
    likes, posts = (WRITES[each] * daily_users * peak / SECONDS_A_DAY for each in ("like", "post"))
    entry_bytes = len(SITE.pack([("0" * SITE.id_length, boards.NO_COUNTS)]))
    sizes = (SITE.capacity + (SITE.reserve if order.window else 0) for order in SITE.orders)
    fold_units = sum(ceil(size * entry_bytes / 1024) for size in sizes)
    needs = {
        "the boards of /v1/feeds/top": likes / boards.FOLD_AT * fold_units,
        "each shard of /v1/feeds/latest": posts / shards.COUNT,
    }
    keys = (Limit(name, needed, _WRITE_UNITS_A_KEY) for name, needed in needs.items())
    return sorted(keys, key=lambda key: -key.needed)
