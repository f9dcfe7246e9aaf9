"""The one message of upkeep."""

from typing import Literal

from kithly.runtime.messages import Message, Queue
from kithly.store import Key
from kithly.upkeep.items import Share

UPKEEP = Queue("upkeep", batch_size=1, max_concurrency=2, paged=True)
"""Its worker alone may Scan, which reads password hashes too. No user's request leads here."""

Step = Literal["inspect", "sum", "replay"]


class TakeShare(Message):
    """Goes on with one segment of one pass, from wherever its Share says."""

    QUEUE = UPKEEP

    run_id: str
    repairs: bool
    segments: int
    round: int = 1
    step: Step = "inspect"
    segment: int = 0

    @property
    def share_key(self) -> Key[Share]:
        return Share.at(self.run_id, f"{self.round}:{self.step}:{self.segment}")

    def whole_pass(self, round: int, step: Step) -> list["TakeShare"]:
        """The messages for every segment of a pass in the same run."""
        place = {"round": round, "step": step}
        return [self.model_copy(update=place | {"segment": n}) for n in range(self.segments)]
