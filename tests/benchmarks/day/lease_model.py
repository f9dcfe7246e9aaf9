"""What a reader costs under each length of lease: a model, fed with the day's measured costs."""

import random

from kithly.features.feeds import leases
from kithly.platform import clock
from kithly_cli.estimate.bill import WRITE_UNIT
from tests.benchmarks.day.workload import ACTIVE_SHARE, PAGES_A_DAY, READS_ON

TERMS = (0.25, 0.5, 1, 1.5, 2, 3, 5, 7)
"""In days."""
HABITS = {"the same people every day": 1, "other people each day": ACTIVE_SHARE}
"""The chance that a reader is active on a given day."""

_DAYS = 5000
_AWAKE = 2 / 3


def dollars_per_active_day(day, term, habit):
    chance, longest = random.Random(0), leases.MAX_AGE / clock.DAY
    rebuild = day.per_run("rebuild") - day.per_run("kithly.read")
    deliveries = day.deliveries * WRITE_UNIT / len(day.workload.active)
    active_days = [number for number in range(_DAYS) if chance.random() < habit]
    visits = round(PAGES_A_DAY * (1 - READS_ON))
    cost = since = until = 0
    for now in sorted(n + chance.random() * _AWAKE for n in active_days for _ in range(visits)):
        if now >= until:
            cost, since, until = cost + rebuild, now, now
        elif until - now < term / 2 and until < since + longest:
            cost += WRITE_UNIT
        else:
            continue
        extended = min(now + term * chance.uniform(0.8, 1), since + longest)
        cost, until = cost + (extended - until) * deliveries, extended
    return cost / len(active_days)
