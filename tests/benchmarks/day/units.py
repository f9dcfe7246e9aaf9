"""What each kind of action uses, its workers included: the input of `kithly estimate`."""

import json
import random
from collections import Counter
from statistics import fmean

from kithly.platform.runtime.worker import Worker
from kithly_local.table.sizes import item_size
from tests.benchmarks.measuring import measuring
from tests.harness.paths import ROOT

FILE = ROOT / ".build" / "units.json"

_FULL_CORE_MB = 1769
_BYTES_PER_ITEM = 100
"""What DynamoDB adds to each item's size, for storage."""


def measure(world, day, people):
    """Each action is done alone, so that no worker gains by batching. Returns their requests."""
    chance = random.Random(0)
    pairs = [chance.sample(people, 2) for _ in people]
    posts = {}
    actions = {
        "post": lambda _, other: posts.update({other: other.publish(day.workload.text())}),
        "like": lambda one, other: one.put(f"/v1/posts/{posts[other]}/like"),
        "follow": lambda one, other: one.put(f"/v1/users/{other.id}/follow"),
        "profile": lambda one, other: one.get(f"/v1/users/{other.id}"),
        "user's posts": lambda one, other: one.get(f"/v1/users/{other.id}/posts"),
        "notifications": lambda one, _: one.get("/v1/notifications"),
    }
    runs, stored = {}, {}
    for name, act in actions.items():
        before = _lasting_bytes(world)
        with measuring(world) as runs[name]:
            for pair in pairs:
                act(*pair)
                world.settle()
        stored[name] = (_lasting_bytes(world) - before) / len(pairs)
    # The day has the true mix of authors, and of pages.
    runs["post"] = [*day.runs["create"], *day.runs["kithly.post"], *day.runs["other"]]
    runs["home page"] = day.pages("kithly")
    units = {name: _per_request(world, each, stored.get(name, 0)) for name, each in runs.items()}
    FILE.parent.mkdir(exist_ok=True)
    FILE.write_text(json.dumps(units, indent=2, sort_keys=True) + "\n")
    return {name: list(filter(_is_request, each)) for name, each in runs.items()}


def _per_request(world, runs, stored_bytes):
    chance, total = random.Random(0), Counter()
    for run in runs:
        function = world.runtime.functions[run.function]
        slowdown = max(_FULL_CORE_MB / function.memory_mb - 1, 0) * run.cpu_ms
        seconds = (fmean(run.draw_ms(chance) for _ in range(5)) + slowdown) / 1000
        sends = sum(calls.count("SendMessageBatch") for calls in run.round_trips)
        total.update(
            requests=_is_request(run),
            invocations=1,
            read_units=run.read_units,
            write_units=run.write_units,
            answer_bytes=run.answer_bytes,
            seconds=seconds,
            gb_seconds=seconds * function.memory_mb / 1024,
            queue_calls=sends,
        )
        if isinstance(function, Worker):  # It also receives its message, and deletes it.
            total.update({"queue_calls": 2, f"seconds in {run.function}": seconds})
    units = {unit: each / total["requests"] for unit, each in total.items()}
    return {unit: round(each, 4) for unit, each in (units | {"stored_bytes": stored_bytes}).items()}


def _is_request(run):
    return ".api." in run.function


def _lasting_bytes(world):
    items = (item for item in world.runtime.table.items() if "expires_at" not in item)
    return sum(item_size(item) + _BYTES_PER_ITEM for item in items)
