"""Items of reports."""

from typing import Literal, Self, get_args

from pynamodb.attributes import UnicodeAttribute

from kithly import ids
from kithly.store import Item, Key
from kithly.store.edges import ReverseEdge

ReportStatus = Literal["open", "actioned", "dismissed"]


class Report(Item):
    """Its id is its time and then its reporter, in whose partition it lives."""

    PARTITION, KIND, FACT = "REPORTS", "REPORT", True

    user_id = UnicodeAttribute()
    post_id = UnicodeAttribute(null=True)
    community_id = UnicodeAttribute(null=True)
    reason = UnicodeAttribute()
    status = UnicodeAttribute(default="open")

    @classmethod
    def key(cls, report_id: str) -> Key[Self]:
        return cls.at(report_id[ids.ID_LENGTH :], report_id[: ids.ID_LENGTH])

    @property
    def id(self) -> str:
        return self.key_name + self.key_owner

    @property
    def reporter_id(self) -> str:
        return self.key_owner


class QueuedReport(ReverseEdge):
    """A report's place in the site's queue or a community's, under its status."""

    PARTITION, KIND = "REPORTQUEUE", "QUEUED"
    SOURCE = Report
    SITE = "site"

    user_id = UnicodeAttribute()
    post_id = UnicodeAttribute(null=True)
    """Copies, so that what is reported loads beside the report."""

    @classmethod
    def key(cls, queue: str, status: str, report_id: str) -> Key[Self]:
        return cls.at(queue, f"{status}#{report_id}")

    @classmethod
    def places(cls, report_id: str, community_id: str | None) -> list[Key[Self]]:
        """Everywhere that a report could be queued."""
        queues = [cls.SITE, community_id] if community_id else [cls.SITE]
        return [
            cls.key(queue, each, report_id) for queue in queues for each in get_args(ReportStatus)
        ]

    @property
    def report_id(self) -> str:
        return self.key_name.partition("#")[2]

    @classmethod
    def keys_for(cls, fact: Report) -> list[Key[Self]]:
        return cls.places(fact.id, fact.community_id)

    @classmethod
    def fact_of(cls, key: Key[Self]) -> Key[Report]:
        return Report.key(key.name.partition("#")[2])

    @classmethod
    def implied_by(cls, key: Key[Self], fact: Report) -> Self | None:
        belongs = key == cls.key(key.owner, fact.status, fact.id)
        return key.new(user_id=fact.user_id, post_id=fact.post_id) if belongs else None
