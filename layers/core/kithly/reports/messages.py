"""Messages about what reports keep."""

from kithly.runtime.messages import BULK, Message


class SnapshotChanged(Message):
    """It, or its report, was written or removed."""

    QUEUE = BULK

    author_id: str
    report_id: str
    files: tuple[str, ...] = ()


class EraseSnapshots(Message):
    QUEUE = BULK

    author_id: str
