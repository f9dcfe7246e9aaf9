"""What every Lambda function declares, whatever triggers it."""

from collections.abc import Iterable
from contextvars import copy_context
from typing import Any

from kithly.runtime.access import Grant
from kithly.settings import Settings
from kithly.store import calls

Event = dict[str, Any]


class Function:
    """The `handler` of a module in `kithly_functions`."""

    def __init__(
        self,
        grants: Iterable[Grant],
        *,
        patience: int,
        timeout_seconds: int,
        memory_mb: int,
        layers: Iterable[str] = (),
    ) -> None:
        self.grants = tuple(dict.fromkeys(grants))
        self.patience = patience
        self.timeout_seconds = timeout_seconds
        self.memory_mb = memory_mb
        self.layers = tuple(layers)

    def grants_under(self, given: Settings) -> tuple[Grant, ...]:
        """What was declared, and whatever these settings add."""
        return self.grants

    def layers_under(self, given: Settings) -> tuple[str, ...]:
        return self.layers

    def __call__(self, event: Event, context: object = None) -> Event:
        # A context of its own, so that nothing set by one invocation reaches the next.
        return copy_context().run(self._invoke, event)

    def _invoke(self, event: Event) -> Event:
        calls.patience.set(calls.Patience(self.patience))
        return self.handle(event)

    def handle(self, event: Event) -> Event:
        raise NotImplementedError
