"""Messages about exports."""

from kithly.model.queues import EXPORTS
from kithly.platform.runtime.messages import Message


class ExportChanged(Message, queue=EXPORTS, name="ExportChanged"):
    """It needs its next part, or is gone and its files must go too."""

    export_id: str
