from collections.abc import Iterator

from kithly.features.reports.items import QueuedReport, Report
from kithly.features.reports.messages import ReportChanged
from kithly.lifecycle.erase import stragglers
from kithly.model import Community
from kithly_functions.jobs import Change, Message, job, route


@route(Report, sends=[ReportChanged])
def report_changed(change: Change[Report]) -> Iterator[Message]:
    report = change.last
    yield ReportChanged(report_id=report.id, community_id=report.community_id)


@job(ReportChanged, writes=[QueuedReport, Report])
def queue_reports(changes: list[ReportChanged]) -> None:
    keys = (key for one in changes for key in QueuedReport.places(one.report_id, one.community_id))
    stragglers.reconcile(keys, Community)
