from kithly.model.queues import RANKS
from kithly.platform.runtime.messages import Message


class ContributionChanged(Message, queue=RANKS, name="ContributionChanged"):
    author_id: str
    name: str
