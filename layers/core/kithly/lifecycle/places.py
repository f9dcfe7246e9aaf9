"""Where a long job has got to. It is saved by name, so that a deploy can add a step meanwhile."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol, TypeVar

from pynamodb.attributes import Attribute
from pynamodb.constants import STRING


class Step(Protocol):
    @property
    def name(self) -> str: ...


S = TypeVar("S", bound=Step)


class Place(NamedTuple):
    """Format 1 saved a number instead. That is ignored, and the job starts again."""

    finished: tuple[str, ...] = ()
    step: str | None = None
    past: str | None = None

    def remaining(self, steps: Iterable[S]) -> Iterator[tuple[S, "Place"]]:
        """Each unfinished step, the current one first, with the place at which it begins."""
        waiting = [step for step in steps if step.name not in self.finished]
        finished = self.finished
        for step in sorted(waiting, key=lambda step: step.name != self.step):
            yield step, Place(finished, step.name, self.past if step.name == self.step else None)
            finished += (step.name,)


class SavedPlace(Attribute[Place]):
    attr_type = STRING

    def serialize(self, value: Place) -> str:
        return json.dumps(value, separators=(",", ":"))

    def deserialize(self, value: str) -> Place:
        finished, step, past = json.loads(value)
        return Place(tuple(finished), step, past)
