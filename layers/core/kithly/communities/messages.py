"""Messages about communities."""

from kithly.runtime.messages import Message, Queue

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
