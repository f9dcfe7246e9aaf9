"""Runs part of the day through every design, and scales what it cost up to the whole."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from kithly.features.feeds import leases
from kithly.platform import clock
from kithly.settings import settings
from kithly_cli.estimate.bill import WRITE_UNIT
from tests.benchmarks.day import baselines, site
from tests.benchmarks.day.workload import PAGES_A_DAY
from tests.benchmarks.measuring import measuring

SHARE_OF_DAY = 0.25
SAMPLED_READERS = 300

_HOME = {"kithly": "/v1/feeds/home", **baselines.PATHS}
_LEASING = ("kithly", "active push")
_PARTS = {
    "kithly_functions.feeds.api.get_home_feed": "kithly.read",
    "kithly_functions.posts.api.create_post": "create",
    "kithly_functions.workers.outboxes": "kithly.post",
    "kithly_functions.workers.fanout": "kithly.post",
    "kithly_functions.workers.audiences": "kithly.post",
}


@dataclass
class Day:
    workload: object
    runs: dict
    """Invocations, by the part that they play."""
    deliveries: int

    def per_post(self, part):
        return sum(run.dollars for run in self.runs[part]) / len(self.runs["create"])

    def per_run(self, part):
        return fmean(run.dollars for run in self.runs[part])

    def bill(self, design):
        """Dollars for the whole day, by cause."""
        posting = self.per_post("create") + self.per_post(f"{design}.post")
        return {
            "reading": self.workload.pages_a_day * self.per_run(f"{design}.read"),
            "posting": self.workload.posts_a_day * posting,
            "leases": len(self.workload.active) * self._lease_a_day() * (design in _LEASING),
        }

    @property
    def other_features(self):
        """What a post sets off besides home feeds, such as the site-wide lists."""
        return self.workload.posts_a_day * self.per_post("other")

    def pages(self, design):
        """The design's reads, with rebuilds as frequent among them as they would be."""
        reads = self.runs[f"{design}.read"]
        due = round(len(reads) * clock.DAY / leases.MAX_AGE / PAGES_A_DAY) * (design in _LEASING)
        return reads + self.runs["rebuild"][:due]

    def _lease_a_day(self):
        renewals = 24 * 3600 / (0.4 * settings().feed_lease_seconds)
        return self.per_run("rebuild") * clock.DAY / leases.MAX_AGE + renewals * WRITE_UNIT


def live(world, workload):
    readers = workload.active[:SAMPLED_READERS]
    people = site.build(world, workload, readers)
    with measuring(world) as rebuilds:
        for label in workload.active:
            people[label].get(_HOME["kithly"])
    start = clock.now()
    end = start + SHARE_OF_DAY * clock.DAY
    posts = [(moment, author, 0) for moment, author in workload.posts(start, SHARE_OF_DAY)]
    visits = [visit for visit in workload.visits(start, readers) if visit[0] < end]
    with measuring(world) as invocations:
        for moment, label, pages in sorted(posts + visits):
            world.wait(max(moment - clock.now(), 0) / clock.SECOND)
            if pages:
                _read(world, people[label], pages)
            else:
                _post(world, people[label], workload.text())
    runs = defaultdict(list, rebuild=rebuilds)
    for run in invocations:
        is_baseline = not run.function.startswith("kithly")
        runs[run.function if is_baseline else _PARTS.get(run.function, "other")].append(run)
    delivered = sum(item["sk"]["S"].startswith("DELIVERY#") for item in world.runtime.table.items())
    return Day(workload, runs, round(delivered / SHARE_OF_DAY)), people


def _post(world, author, text):
    event = {"author_id": author.id, "post_id": author.publish(text)}
    for design in baselines.PATHS:
        world.runtime.invoke(f"{design}.post", event)
    world.settle()


def _read(world, reader, pages):
    cursors = dict.fromkeys(_HOME)
    for _ in range(pages):
        got = {design: reader.get(path, cursor=cursors[design]) for design, path in _HOME.items()}
        assert all(page["items"] == got["kithly"]["items"] for page in got.values())
        cursors = {design: page["next_cursor"] for design, page in got.items()}
        world.wait(5)  # Every cache has emptied by the next page.
