"""Putting events on a bus. Each is printed and goes nowhere."""

import json
import uuid
from collections import deque

from kithly_local.calls import Call, Json, Need, refusal

_MAX_ENTRIES = 10


class EventBridge:
    def __init__(self) -> None:
        self.recent: deque[Json] = deque(maxlen=1000)
        """The `detail` of each event."""

    def needs(self, call: Call) -> list[Need]:
        entries = call.parameters.get("Entries", ())
        return [Need(f"events:{call.operation}", entry["EventBusName"]) for entry in entries]

    def answer(self, call: Call) -> Json:
        if call.operation != "PutEvents":
            raise refusal(f"{call.operation} is not emulated")
        if len(entries := call.parameters["Entries"]) > _MAX_ENTRIES:
            raise refusal(f"PutEvents takes at most {_MAX_ENTRIES} entries")
        for entry in entries:
            self.recent.append(json.loads(entry["Detail"]))
            print(f"Bus event: {entry['Detail']}", flush=True)
        return {"FailedEntryCount": 0, "Entries": [{"EventId": str(uuid.uuid4())} for _ in entries]}
