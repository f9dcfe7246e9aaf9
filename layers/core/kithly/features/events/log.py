"""The event log: gzipped JSON lines in S3, in a folder for each day.

A message that is delivered twice is written twice, so readers select distinct rows.
"""

import gzip
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from kithly.lifecycle.events import EventRecord
from kithly.platform import bucket, clock

COLUMNS = {
    "id": "string",
    "type": "string",
    "created_at": "timestamp",
    **dict.fromkeys(("user_id", "other_user_id", "post_id", "parent_id", "root_id"), "string"),
    **dict.fromkeys(("quote_id", "community_id", "role", "previous_role"), "string"),
    "imported": "boolean",
}
"""In types that both Athena and DuckDB know. The files may hold other fields too."""
PARTITION = "day"
KEPT_DAYS = bucket.KEPT_DAYS[bucket.EVENTS]


def folder(day: date | str) -> str:
    return f"{bucket.EVENTS}{PARTITION}={day}/"


def append(events: Iterable[EventRecord]) -> None:
    days: dict[date, list[str]] = defaultdict(list)
    for event in events:
        moment = clock.to_datetime(event.at).replace(tzinfo=None)
        row = {"id": event.id, "type": event.type, "created_at": str(moment), "imported": False}
        days[moment.date()].append(json.dumps(row | event.data(), separators=(",", ":")))
    for day, lines in days.items():
        text = "\n".join([*lines, ""]).encode()
        # Named for its content, so that a batch that is tried again replaces its own file.
        name = f"{hashlib.sha256(text).hexdigest()[:32]}.jsonl.gz"
        bucket.put(folder(day) + name, gzip.compress(text, 6), "application/gzip")
