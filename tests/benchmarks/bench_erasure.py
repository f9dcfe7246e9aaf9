"""The work of one bulk message must not grow with the account that it exports or erases."""

import time
import tracemalloc
from unittest.mock import patch

from kithly.model.queues import EXPORTS
from kithly_local.backlog import STREAM
from kithly_local.meter import Meter
from tests.lifecycle.erase.lives import MARKER, assert_erased, finish


def account(world, name, size):
    """With `size` posts, followers and likes."""
    user, other = world.user(name), world.user(f"{name}_friend")
    for follower in world.users(size, prefix=name):
        follower.follow(user)
        user.publish(MARKER)
        user.put(f"/v1/posts/{other.publish()}/like")
    world.settle()
    return user


def measured(world, user):
    began = time.process_time()
    user.post(f"/v1/users/{user.id}/exports")
    world.runtime.pump.drain(STREAM)
    tracemalloc.start()
    # The local meter would keep every request that the worker sends.
    with patch.object(Meter, "record", lambda *_: None):
        world.runtime.pump.drain(EXPORTS.resource)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"  export: {peak / 2**20:.1f} MB at most, {time.process_time() - began:.1f} s traced")
    with world.metered() as usages:
        user.delete("/v1/me")
        finish(world)
    assert_erased(world, user)
    heaviest = max(each.write_units for each in usages)
    total = sum(each.write_units for each in usages)
    print(f"  erasure: {total:.0f} write units in all, {heaviest:.0f} in the heaviest invocation")
    return peak, total


def test_memory_is_flat_and_the_bill_is_linear(world):
    results = []
    for size in (250, 1000):
        print(f"\n{size} each of posts, followers and likes")
        results.append(measured(world, account(world, f"size{size}", size)))
    (small_peak, small_bill), (large_peak, large_bill) = results

    assert large_peak < 2 * small_peak
    assert large_bill < 4.4 * small_bill
