"""Faults and races, put in the way of chosen calls to AWS."""

import json
from contextlib import contextmanager
from contextvars import Context

from botocore.exceptions import ReadTimeoutError

from kithly_local.backlog import STREAM
from kithly_local.calls import AwsError


class Crash(BaseException):
    """The container dies: no handler in the product can catch this."""


def matching(*words):
    """Chooses calls whose function, operation and parameters hold all of these words."""

    def chosen(call):
        described = f"{call.function} {call.operation} {json.dumps(call.parameters)}"
        return all(word in described for word in words)

    return chosen


@contextmanager
def intercepting(world, chosen, interceptor, times=1):
    """Puts `interceptor(call, proceed)` in place of the first chosen calls. One must occur."""
    hits = []

    def intercept(call, proceed):
        if len(hits) >= times or not chosen(call):
            return proceed()
        hits.append(call)
        return interceptor(call, proceed)

    world.runtime.cloud.interceptors.append(intercept)
    try:
        yield hits
    finally:
        world.runtime.cloud.interceptors.remove(intercept)
    assert hits, "the fault never happened"


def meanwhile(world, chosen, action):
    """Runs `action` to its end just before the chosen call, as another container could."""

    def interleave(_, proceed):
        Context().run(action)
        return proceed()

    return intercepting(world, chosen, interleave)


def crash(call, proceed):
    raise Crash


def throttle(call, proceed):
    raise AwsError("ProvisionedThroughputExceededException")


def lose_the_answer(call, proceed):
    proceed()
    raise ReadTimeoutError(endpoint_url="")


def work_unreliably(world, random, batches=None):
    """Runs some batches, or all, with queues that reorder and repeat their messages."""
    pump, backlog = world.runtime.pump, world.runtime.backlog
    while batches != 0 and (busy := [queue for queue in pump.consumers if backlog.due(queue, 1)]):
        batches = batches and batches - 1
        if (queue := random.choice(busy)) == STREAM:
            pump.deliver(queue, backlog.due(queue, random.randint(1, 20)))
            continue
        waiting = backlog.due(queue)
        size = random.randint(1, min(len(waiting), pump.consumers[queue].batch_size))
        parcels = random.sample(waiting, size)
        backlog.add(queue, [parcel.body for parcel in parcels if random.random() < 0.25])
        pump.deliver(queue, parcels)


def work_twice(world):
    """Runs the workers to the end, with every batch delivered twice."""
    pump, backlog = world.runtime.pump, world.runtime.backlog
    while busy := [queue for queue in pump.consumers if backlog.due(queue, 1)]:
        for queue in busy:
            parcels = backlog.due(queue, pump.consumers[queue].batch_size)
            pump.deliver(queue, parcels)
            pump.deliver(queue, parcels)
