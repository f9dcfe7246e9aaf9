"""Messages about erasure."""

from kithly.lifecycle.places import Place
from kithly.model.queues import BULK
from kithly.platform.runtime.messages import Message


class EraseAccount(Message, queue=BULK, name="EraseAccount"):
    """Starts the sweep of a deleted account, or starts it again."""

    user_id: str


class ContinueErasure(Message, queue=BULK, name="ContinueErasure"):
    user_id: str


class SweepCommunity(Message, queue=BULK, name="SweepCommunity"):
    """One page of the clean-up after a community's deletion."""

    community_id: str
    place: Place = Place()
