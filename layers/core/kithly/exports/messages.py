"""Messages about exports."""

from kithly.runtime.messages import BULK, Message


class ExportChanged(Message):
    """It needs its next part, or is gone and its files must go too."""

    QUEUE = BULK

    export_id: str
