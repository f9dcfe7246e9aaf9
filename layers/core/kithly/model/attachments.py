"""Media as a post holds it."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from pynamodb.attributes import Attribute
from pynamodb.constants import STRING


class Attachment(NamedTuple):
    """All that it takes to show ready media. A post holds it, and so needs no further read."""

    file: str
    width: int
    height: int
    title: str | None
    alt: str | None


class Attachments(Attribute[Sequence[Attachment]]):
    attr_type = STRING

    def serialize(self, value: Sequence[Attachment]) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def deserialize(self, value: str) -> Sequence[Attachment]:
        return tuple(Attachment(*fields) for fields in json.loads(value))
