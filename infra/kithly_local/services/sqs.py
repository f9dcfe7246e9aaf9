"""SQS, but for delivery to workers, which is the pump's. A queue's URL is simply its name."""

import hashlib
import re

from kithly.platform import clock
from kithly_local.backlog import STREAM, Backlog, QueuedMessage
from kithly_local.calls import Call, Json, Need, refusal

_MAX_BATCH_BYTES = 1024 * 1024
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Sqs:
    def __init__(self, backlog: Backlog) -> None:
        self._backlog = backlog

    def needs(self, call: Call) -> list[Need]:
        action = call.operation.removesuffix("Batch")
        return [Need(f"sqs:{action}", call.parameters["QueueUrl"])]

    def answer(self, call: Call) -> Json:
        queue = call.parameters["QueueUrl"]
        if call.operation == "GetQueueAttributes":
            # The stream is counted in, since its changes may be bound for any queue.
            waiting = len(self._backlog.due(queue)) + len(self._backlog.due(STREAM))
            return {"Attributes": {"ApproximateNumberOfMessages": str(waiting)}}
        if call.operation == "ReceiveMessage":
            parcels = self._backlog.due(queue, call.parameters["MaxNumberOfMessages"])
            return {"Messages": [{"ReceiptHandle": str(p.id), "Body": p.body} for p in parcels]}
        actions = {
            "SendMessageBatch": self._send,
            "ChangeMessageVisibilityBatch": self._postpone,
            "DeleteMessageBatch": self._delete,
        }
        if call.operation not in actions:
            raise refusal(f"{call.operation} is not emulated")
        entries = call.parameters["Entries"]
        size = sum(len(entry.get("MessageBody", "").encode()) for entry in entries)
        if not 0 < len(entries) <= 10 or size > _MAX_BATCH_BYTES:
            raise refusal("a batch holds 1 to 10 messages, and 1 MB at most")
        if any(_NOT_XML.search(entry.get("MessageBody", "")) for entry in entries):
            raise refusal("a message holds only characters that XML allows")
        return {"Successful": [actions[call.operation](queue, entry) for entry in entries]}

    def _delete(self, queue: str, entry: Json) -> Json:
        self._backlog.remove([QueuedMessage(int(entry["ReceiptHandle"]), queue, "")])
        return {"Id": entry["Id"]}

    def _postpone(self, queue: str, entry: Json) -> Json:
        due_at = clock.now() + entry["VisibilityTimeout"] * clock.SECOND
        self._backlog.postpone(queue, int(entry["ReceiptHandle"]), due_at)
        return {"Id": entry["Id"]}

    def _send(self, queue: str, entry: Json) -> Json:
        due_at = clock.now() + entry.get("DelaySeconds", 0) * clock.SECOND
        (parcel,) = self._backlog.add(queue, [entry["MessageBody"]], due_at)
        digest = hashlib.md5(parcel.body.encode(), usedforsecurity=False).hexdigest()
        return {"Id": entry["Id"], "MessageId": str(parcel.id), "MD5OfMessageBody": digest}
