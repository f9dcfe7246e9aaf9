"""Messages about exports."""

from kithly.runtime.messages import Message, Queue

EXPORTS = Queue("exports", batch_size=1, max_concurrency=2, paged=True)
"""One part can take a minute, which no other work should wait for."""


class ExportChanged(Message):
    """It needs its next part, or is gone and its files must go too."""

    QUEUE = EXPORTS

    export_id: str
