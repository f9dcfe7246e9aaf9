"""Sending to SQS. A queue's URL is simply its name."""

import hashlib

from kithly import clock
from kithly_infra.local.backlog import Backlog
from kithly_infra.local.calls import Call, Json, Need, refusal

_MAX_BATCH_BYTES = 1024 * 1024


class Sqs:
    def __init__(self, backlog: Backlog) -> None:
        self._backlog = backlog

    def needs(self, call: Call) -> list[Need]:
        action = call.operation.removesuffix("Batch")
        return [Need(f"sqs:{action}", call.parameters["QueueUrl"])]

    def answer(self, call: Call) -> Json:
        actions = {"SendMessageBatch": self._send, "ChangeMessageVisibilityBatch": self._postpone}
        if call.operation not in actions:
            raise refusal(f"{call.operation} is not emulated")
        entries = call.parameters["Entries"]
        size = sum(len(entry.get("MessageBody", "").encode()) for entry in entries)
        if not 0 < len(entries) <= 10 or size > _MAX_BATCH_BYTES:
            raise refusal("a batch holds 1 to 10 messages, and 1 MB at most")
        act, queue = actions[call.operation], call.parameters["QueueUrl"]
        return {"Successful": [act(queue, entry) for entry in entries]}

    def _postpone(self, queue: str, entry: Json) -> Json:
        due_at = clock.now() + entry["VisibilityTimeout"] * clock.SECOND
        self._backlog.postpone(queue, int(entry["ReceiptHandle"]), due_at)
        return {"Id": entry["Id"]}

    def _send(self, queue: str, entry: Json) -> Json:
        due_at = clock.now() + entry.get("DelaySeconds", 0) * clock.SECOND
        (parcel,) = self._backlog.add(queue, [entry["MessageBody"]], due_at)
        digest = hashlib.md5(parcel.body.encode(), usedforsecurity=False).hexdigest()
        return {"Id": entry["Id"], "MessageId": str(parcel.id), "MD5OfMessageBody": digest}
