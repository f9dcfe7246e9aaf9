"""Judges the whole run: what it never reached, and what went wrong out of the tour's sight."""

import json
import re
from collections import Counter
from contextlib import suppress

import pytest

from tests.e2e import client, config
from tests.e2e.stages import Stage, pages

_ERROR = re.compile(r'"level": ?"(ERROR|CRITICAL)"|^\[ERROR\]')


@pytest.fixture(scope="module")
def stages(stage):
    both = [stage, Stage(config.EMPTY_STAGE)]
    with suppress(AssertionError):  # One test reports stuck work, and the others still say why.
        for each in both:
            each.wait_for_workers()
    return both


def expect_none(heading, faults):
    if counted := Counter(faults):
        lines = [fault + f" ({n} times)" * (n > 1) for fault, n in sorted(counted.items())]
        pytest.fail("\n  ".join([f"{heading}:", *lines]), pytrace=False)


def name(function):
    return function["Description"] or function["FunctionName"]


def log(function):
    group = function["LoggingConfig"]["LogGroup"]
    events = pages("logs", "filter_log_events", "events", logGroupName=group)
    return [event["message"] for event in events]


def gist(line):
    """A structured line's message and the end of its traceback."""
    if not line.startswith("{"):
        return line
    record = json.loads(line)
    return " ".join([str(record["message"]), *record.get("exception", "").splitlines()[-1:]])


def operation_of(method, path, operations):
    """As API Gateway chooses: a fixed segment wins over a parameter."""
    fitting = [
        template
        for its_method, template in operations
        if its_method == method and re.fullmatch(re.sub(r"\{.+?\}", "[^/]+", template), path)
    ]
    return method, min(fitting, key=lambda template: template.count("{"), default=None)


def test_every_operation_was_called(visitor):
    paths = visitor.get("/openapi.json")["paths"]
    operations = {(method.upper(), path) for path, methods in paths.items() for method in methods}
    called = {operation_of(*call, operations) for call in client.succeeded}
    expect_none(
        "No call to these succeeded. A new operation needs a test in tests/e2e/tour",
        map(" ".join, operations - called),
    )


def test_every_function_ran(stages):
    functions = stages[0].functions
    assert functions
    expect_none("These never ran", [name(each) for each in functions if not log(each)])


def test_nothing_was_denied(stages):
    names = {each["FunctionName"]: name(each) for stage in stages for each in stage.functions}
    # A function's session, which ends each line, bears its name.
    lines = config.DENIALS.read_text().splitlines()
    denials = [f"{names.get(line.rpartition('/')[2], 'No function')}: {line}" for line in lines]
    expect_none("IAM refused", denials)


def test_no_error_was_logged(stages):
    errors = [
        f"{name(function)}: {gist(line)}"
        for stage in stages
        for function in stage.functions
        for line in [line for line in log(function) if _ERROR.search(line)][:3]
    ]
    expect_none("Each function's first errors", errors)


def test_no_message_is_stuck(stages):
    expect_none("Still waiting", [each for stage in stages for each in stage.backlog()])


def test_there_is_no_dead_letter(stages):
    expect_none("Given up on", [each for stage in stages for each in stage.dead_letters()])
