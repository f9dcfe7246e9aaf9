"""Messages about communities."""

from kithly.runtime.messages import BULK, Message, Queue
from kithly.store.rankings import EntryNames

COMMUNITIES = Queue("communities", pack=50)


class MembershipChanged(Message):
    QUEUE = COMMUNITIES

    community_id: str
    user_id: str
    lines: frozenset[str]
    """The names of its `Member` items, before the change and after."""


class SubmissionChanged(Message):
    QUEUE = COMMUNITIES

    community_id: str
    post_id: str


class ReportChanged(Message):
    QUEUE = COMMUNITIES

    report_id: str
    community_id: str | None


class SweepCommunity(Message):
    """One page of the clean-up after a community's deletion."""

    QUEUE = BULK

    community_id: str
    stage: int = 0
    past: str | None = None


class CommunityNamed(Message):
    QUEUE = COMMUNITIES

    community_id: str
    name: str


class CommunityResized(Message):
    QUEUE = COMMUNITIES

    community_id: str
    entries: EntryNames = frozenset()


class FindKin(Message):
    QUEUE = BULK

    community_id: str
