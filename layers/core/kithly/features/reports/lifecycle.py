"""Erasure and export of reports."""

from collections.abc import Iterator, Sequence

from kithly.features.reports.items import HeldFile, QueuedReport, Report, Snapshot
from kithly.lifecycle.erase.stages import erasing
from kithly.lifecycle.export.records import Record, fields_of, iso_time, section
from kithly.lifecycle.registry import Lifecycle
from kithly.platform import ids, store
from kithly.reading import ViewerLoader


def reports(_: ViewerLoader, page: Sequence[Report]) -> Iterator[Record]:
    """Without the verdicts, which are for moderators."""
    for report in page:
        made_at = iso_time(ids.created_at(report.id))
        yield {**fields_of(report, "id user_id post_id reason"), "created_at": made_at}


LIFECYCLE = Lifecycle(
    account_stages=[
        erasing(Report),
        erasing(Snapshot),
        erasing(HeldFile, lambda held, _: store.delete_many(each.own_key for each in held)),
    ],
    community_stages=[erasing(QueuedReport)],
    sections=[section("reports", Report, reports)],
)
