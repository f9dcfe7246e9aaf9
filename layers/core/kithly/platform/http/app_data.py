"""`custom` and `server_data`: an app's own JSON, on posts, users and communities.

Items hold it as text. DynamoDB's maps would reorder keys and refuse long numbers, and Python's
dicts cannot tell a change from 1 to true.
"""

import json
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PlainSerializer

from kithly.platform.http.schema import Body

Data = dict[str, Any]

FIELDS = ("custom", "server_data")
MAX_KB, MAX_POST_KB = 1, 4
MAX_DEPTH = 8


def to_stored(data: Data | None) -> str | None:
    """None where it is empty, which so costs nothing."""
    if not data:
        return None
    return json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def from_stored(text: str | None) -> Data:
    return json.loads(text) if text else {}


def fields_of(item: object) -> dict[str, Any]:
    """Both fields of a stored item, for a view or an export. Empty where there is no item."""
    return {name: from_stored(getattr(item, name, None)) for name in FIELDS}


def within_limits(data: Data, max_kb: int) -> Data:
    try:
        text = to_stored(data) or ""
    except ValueError:
        raise ValueError("must have only finite numbers") from None
    if len(text.encode()) > max_kb * 1024:
        raise ValueError(f"must be at most {max_kb} KB")
    if _depth(data) > MAX_DEPTH:
        raise ValueError(f"must be at most {MAX_DEPTH} levels deep")
    return data


def _depth(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0


def _optional(description: str) -> Any:
    return Field(
        default_factory=lambda: None, exclude_if=lambda data: data is None, description=description
    )


_AS_STORED = PlainSerializer(to_stored)
_Small = Annotated[Data, AfterValidator(partial(within_limits, max_kb=MAX_KB)), _AS_STORED]
_Large = Annotated[Data, AfterValidator(partial(within_limits, max_kb=MAX_POST_KB)), _AS_STORED]


class AppDataBody(Body):
    """Dumps the two fields as they are stored. `Inputs` keeps `server_data` to the service key."""

    custom: _Small = _optional("Your app's own JSON, replaced whole. Up to 1 KB and 8 levels.")
    server_data: _Small = _optional("Like `custom`, but only the service key may set it.")


class PostDataBody(AppDataBody):
    custom: _Large = _optional(
        "Your app's own JSON, replaced whole. Up to 4 KB, or 1 KB in a comment, and 8 levels."
    )
    server_data: _Large = _optional("Like `custom`, but only the service key may set it.")
