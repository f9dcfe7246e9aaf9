"""Where each function stands in the templates. It follows from a declaration, never from a file.

CloudFormation answers a changed id or stack with a new resource, made before the old one is
deleted. API Gateway refuses the second route of a name, and that fails the update.
"""

import tomllib
from pathlib import Path
from typing import NamedTuple

from kithly.model.queues import EVENTS
from kithly.platform.runtime.messages import Queue


class Place(NamedTuple):
    stack: str
    id: str


_RECORDED = {
    route: Place(stack, id)
    for stack, routes in tomllib.loads(Path(__file__).with_suffix(".toml").read_text()).items()
    for id, route in routes.items()
}


def of_route(route: str) -> Place:
    """A route that is not recorded goes in the stack named for its first segment after /v1."""
    if route in _RECORDED:
        return _RECORDED[route]
    first_segment = route.partition(" ")[2].removeprefix("/v1").split("/")[1]
    return Place(first_segment or "system", route.replace("/", " "))


def worker_id(queue: Queue) -> str:
    return "event_log" if queue is EVENTS else queue.name  # As 0.1.0 named it.
