import re

import pytest

from kithly.platform.runtime.worker import Worker
from kithly_functions import catalog
from tests.harness.paths import ROOT

pytestmark = pytest.mark.xdist_group("synthesis")


def test_every_alarm_has_a_runbook_entry_and_every_entry_an_alarm(stack):
    runbook = (ROOT / "docs" / "operating.md").read_text().partition("## Runbook")[2]
    entries = re.findall(r"^### (\S+)\n\n\w", runbook, re.MULTILINE)
    descriptions = (alarm["AlarmDescription"] for alarm in stack.properties("CloudWatch::Alarm"))

    assert {each.partition("docs/operating.md#")[2] for each in descriptions} == set(entries)


def test_every_workers_queue_is_watched(stack):
    names = {each["AlarmName"].split("/")[-1] for each in stack.properties("CloudWatch::Alarm")}

    for worker in catalog.functions().values():
        if isinstance(worker, Worker):
            assert {f"queue-age-{worker.queue.name}", f"dead-letters-{worker.queue.name}"} <= names


def test_alarms_reach_the_address(stack):
    (subscription,) = stack.properties("SNS::Subscription")
    (policy,) = stack.properties("SNS::TopicPolicy")
    statements = policy["PolicyDocument"]["Statement"]

    assert (subscription["Protocol"], subscription["Endpoint"]) == ("email", "ops@example.com")
    assert {"Service": "cloudwatch.amazonaws.com"} in [each["Principal"] for each in statements]
    for alarm in stack.properties("CloudWatch::Alarm"):
        assert alarm["AlarmActions"] == [subscription["TopicArn"]]


def test_an_alarm_comes_before_the_throttle(stack):
    alarms = stack.properties("CloudWatch::Alarm")
    (traffic,) = (each for each in alarms if each["AlarmName"].endswith("/api-traffic"))

    assert (traffic["MetricName"], traffic["Statistic"]) == ("Count", "Sum")
    assert traffic["Threshold"] / traffic["Period"] == 1600  # Of 2,000 a second.
