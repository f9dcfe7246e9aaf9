"""What announcing costs: in an import, for a large audience, and in queries of the log."""

import time
from statistics import median

from kithly.features.events import log
from kithly.features.notifications.items import Subscriber
from kithly.lifecycle.events import EventRecord
from kithly.model.profiles import Profile
from kithly.platform import clock, ids
from kithly.platform.parallel import chunks
from kithly_cli import event_queries
from kithly_cli.importing import connections, edge_list, users
from kithly_cli.target import Target
from kithly_functions.workers import router
from kithly_local.runtime import Runtime
from tests.benchmarks.measuring import measuring
from tests.harness.client import Client
from tests.harness.paths import public_data
from tests.notifications.steps import told


def count_logged(folder):
    for files in chunks(event_queries.files(None, None), 32):
        event_queries.copy(files, folder)
    return dict(
        event_queries.database(folder)
        .sql("SELECT type, count(*) FROM events GROUP BY 1")
        .fetchall()
    )


def test_logging_does_not_double_an_import(world, tmp_path, monkeypatch):
    parsed = edge_list.read(public_data("graphs/facebook_combined.txt"), None, None)
    edges = connections.plan(parsed.edges, "follows", True)

    def seconds_to_import():
        world.runtime, began = Runtime(), time.process_time()
        user_ids, _ = users.ensure(label for edge in edges for label in edge)
        target = Target(world.runtime.pump.drain, world.runtime)
        connections.write(edges, "follows", user_ids, target)
        return time.process_time() - began

    with monkeypatch.context() as patch:
        for model, routes in router.handler.routes.items():
            patch.setitem(
                router.handler.routes, model, [each for each in routes if not each.announces]
            )
        silent = seconds_to_import()
    logged = seconds_to_import()

    print(f"\n{len(edges):,} follows: {logged:.1f} s of CPU, and {silent:.1f} s with no events")
    assert count_logged(tmp_path) == {"follow.created": len(edges), "user.created": 4039}
    assert logged < 2 * silent


def test_a_subscriber_costs_the_same_in_any_audience(world):
    costs = []
    for size in (200, 2000):
        author, fans = world.user(f"author_{size}"), [ids.new_id() for _ in range(size)]
        profiles = [Profile.key(fan).new(username=fan, created_at=1) for fan in fans]
        edges = [Subscriber.key(author.id, fan).new(since=1) for fan in fans]
        world.runtime.table.storage.load(item.to_wire() for item in [*profiles, *edges])
        world.settle()
        author.publish()
        began = time.process_time()
        with world.metered() as usages:
            world.settle()
        costs.append((time.process_time() - began) / size)
        reads = sum(usage.read_units for usage in usages) / size
        writes = sum(usage.write_units for usage in usages) / size
        print(f"\n{size:,} subscribers: {reads:.1f} read and {writes:.1f} write units each", end="")
        print(f", {1000 * costs[-1]:.1f} ms of CPU with the emulator's")
        assert told(Client(world, max(fans))) == [("post", f"author_{size}")]
    assert costs[1] < 1.5 * costs[0]


def test_the_list_costs_no_more_for_more_unread(world):
    reader, costs = world.user("reader"), {}
    for total in (20, 110, 440):
        for fan in world.users(total - max(costs, default=0), f"fan_{total}"):
            fan.publish("Hello, @reader")
        world.settle()
        with measuring(world) as invocations:
            for _ in range(15):
                world.wait(2)
                reader.get("/v1/notifications")
        costs[total] = invocations[-1].read_units
        cpu_ms = median(each.cpu_ms for each in invocations)
        print(
            f"\n{total} unread: {costs[total]} read units, {cpu_ms:.1f} ms of handler CPU", end=""
        )
    assert costs[440] < 1.05 * costs[110]


def test_querying_takes_less_than_logging(world, tmp_path):
    files, events_per_file = 2000, 100
    began = time.process_time()
    for number in range(files):
        at, user_id = clock.now() - number * 15 * clock.MINUTE, ids.new_id()
        log.append(
            EventRecord(id=ids.new_id(), type="like.created", at=at, user_id=user_id)
            for _ in range(events_per_file)
        )
    logging, began = time.process_time() - began, time.process_time()
    counted = count_logged(tmp_path)
    querying = time.process_time() - began

    print(f"\n{files:,} files: {logging:.1f} s of CPU to log, {querying:.1f} s to copy and query")
    assert counted == {"like.created": files * events_per_file}
    assert querying < logging
