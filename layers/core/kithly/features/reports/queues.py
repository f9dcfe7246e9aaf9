"""The queues where reports wait, and moderators' verdicts."""

from itertools import accumulate

from kithly.features.communities import lookup
from kithly.features.reports import snapshots
from kithly.features.reports.items import QueuedReport, Report, ReportStatus, Snapshot
from kithly.features.reports.views import ReportList, ReportView, show
from kithly.platform import ids, store
from kithly.platform.http import Page, Viewer, problems
from kithly.platform.parallel import together
from kithly.platform.store import races
from kithly.reading import ViewerLoader, visibility

_SNAPSHOT_BYTES_PER_PAGE = 500_000
"""More than the longest post, and far inside what Lambda can answer."""


def read_queue(viewer: Viewer, name: str | None, status: ReportStatus, page: Page) -> ReportList:
    """A community's queue, or with no name, every report on the site."""
    loader, community_id = ViewerLoader(viewer), None if name is None else lookup.required_id(name)
    queue = community_id or QueuedReport.SITE
    _, _, (queued, cursor) = together(
        loader.load_pairs_if_few,
        lambda: _require_moderator(loader, community_id),
        lambda: page.read(QueuedReport, queue, prefix=f"{status}#", descending=True),
    )
    sizes = accumulate(each.snapshot_bytes for each in queued)
    if (fitting := sum(size <= _SNAPSHOT_BYTES_PER_PAGE for size in sizes)) < len(queued):
        queued, cursor = queued[:fitting], page.cursor_at(queued[fitting - 1].key_name)
    keys = [Report.key(each.report_id) for each in queued]
    loader.load(
        users=[*(key.owner for key in keys), *(each.user_id for each in queued)],
        posts=[each.post_id for each in queued if each.post_id],
        also=keys,
    )
    reports = [report for report in map(loader.get, keys) if report and report.status == status]
    return ReportList(items=show(loader, reports), next_cursor=cursor)


@races.retried
def resolve(viewer: Viewer, report_id: str, status: ReportStatus) -> ReportView:
    loader = ViewerLoader(viewer, fresh=True)
    report = store.get(Report.key(report_id)) if ids.is_post_id(report_id) else None
    if report is None or not _knows_of(loader, report):
        raise problems.not_found("report")
    lookup.require_moderator(loader, report.community_id)
    key = Snapshot.key(report.user_id, report.id)
    snapshot = loader.load(also=[key]).get(key)
    store.commit(
        store.update(report.own_key, Report.status.set(status), when=store.present()),
        *([snapshots.after_verdict(snapshot, status)] if snapshot else []),
    )
    report.status = status
    return show(loader, [report])[0]


def _knows_of(loader: ViewerLoader, report: Report) -> bool:
    """To all but its reporter and its moderators, a report is absent."""
    if report.community_id:
        community = loader.load_community(report.community_id)
        if community is None or community.deleted:
            return False
    is_own = report.reporter_id == loader.viewer.id
    return is_own or visibility.can_moderate(loader, report.community_id)


def _require_moderator(loader: ViewerLoader, community_id: str | None) -> None:
    if community_id:
        lookup.existing(loader, community_id)
    lookup.require_moderator(loader, community_id)
