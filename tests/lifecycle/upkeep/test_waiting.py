"""Waiting for a stage's workers, whose queues can take a minute to tell what they hold."""

from kithly.platform import clock
from kithly_cli.app import SQS_SETTLE_SECONDS
from kithly_cli.target import Target
from kithly_cli.upkeep import queues
from tests.harness.faults import intercepting, matching

STAGE = Target(settle_seconds=SQS_SETTLE_SECONDS)


def seconds_waited(world, count_at):
    began = clock.now()

    def elapsed():
        return (clock.now() - began) / clock.SECOND

    def answer(*_):
        return {"Attributes": {"ApproximateNumberOfMessages": str(int(count_at(elapsed())))}}

    chosen = matching("GetQueueAttributes", "queue-follows")
    with intercepting(world, chosen, answer, times=10**6):
        queues.settle(STAGE)
    return elapsed()


def test_empty_queues_are_believed_after_a_minute(world):
    assert 60 <= seconds_waited(world, lambda _: 0) < 62


def test_work_that_shows_late_is_waited_for(world):
    assert 130 <= seconds_waited(world, lambda second: 50 < second <= 70) < 132


def test_a_count_that_is_far_too_low_once_does_not_end_the_wait(world):
    assert seconds_waited(world, lambda second: 1 if second < 1 else max(200 - second, 0)) >= 259


def test_steady_traffic_ends_the_wait(world):
    assert seconds_waited(world, lambda _: 3) < 125
