"""What announcing costs: in an import, for a large audience, and in queries of the log."""

import time
from collections import Counter

from kithly import clock, ids
from kithly.accounts.items import Profile
from kithly.events import log
from kithly.events.messages import Happened
from kithly.notifications.items import Subscriber
from kithly.parallel import chunks
from kithly_infra import event_queries
from kithly_infra.importing import connections, edge_list, users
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


def test_announcing_is_a_small_part_of_an_import(world, tmp_path):
    parsed = edge_list.read(public_data("graphs/facebook_combined.txt"), None, None)
    edges = connections.plan(parsed.edges, "follows", True)
    pump, seconds = world.runtime.pump, Counter()
    deliver = pump.deliver

    def timed(queue, parcels):
        began = time.process_time()
        deliver(queue, parcels)
        seconds[queue] += time.process_time() - began

    pump.deliver, began = timed, time.process_time()
    user_ids, _ = users.ensure(label for edge in edges for label in edge)
    connections.write(edges, "follows", user_ids, pump.drain)
    whole = time.process_time() - began

    # An upper bound: the router's time includes the routes that derive.
    announcing = seconds["stream"] + seconds["queue-events"] + seconds["queue-notifications"]
    print(f"\n{len(edges):,} follows: {whole:.0f} s of CPU, at most {announcing:.1f} s announcing")
    print({queue: round(spent, 1) for queue, spent in seconds.items()})
    assert count_logged(tmp_path) == {"follow.created": len(edges), "user.created": len(user_ids)}
    assert announcing < 0.25 * whole


def test_a_subscriber_costs_the_same_in_any_audience(world):
    costs = []
    for size in (300, 3000):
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


def test_querying_takes_less_than_logging(world, tmp_path):
    files, events_per_file = 3000, 100
    began = time.process_time()
    for number in range(files):
        at, user_id = clock.now() - number * 15 * clock.MINUTE, ids.new_id()
        log.append(
            Happened(id=ids.new_id(), type="like.created", at=at, user_id=user_id)
            for _ in range(events_per_file)
        )
    logging, began = time.process_time() - began, time.process_time()
    counted = count_logged(tmp_path)
    querying = time.process_time() - began

    print(f"\n{files:,} files: {logging:.1f} s of CPU to log, {querying:.1f} s to copy and query")
    assert counted == {"like.created": files * events_per_file}
    assert querying < logging
