"""What a day's users ask of each service. `make bench` measures the units in units.json."""

import json
from collections import Counter
from importlib.resources import files

SECONDS_A_DAY = 24 * 3600

READS = {"home page": 10, "profile": 4, "user's posts": 4, "notifications": 3.6}
WRITES = {"post": 2, "like": 2, "follow": 0.32}
"""For each daily user. 400 million of them make 100,000 reads and 20,000 writes a second."""


def a_day(daily_users: int) -> Counter[str]:
    measured = json.loads(files(__package__).joinpath("units.json").read_text())
    total: Counter[str] = Counter()
    for action, times in (READS | WRITES).items():
        total.update({unit: each * times * daily_users for unit, each in measured[action].items()})
    return total
