"""The queues where reports wait, and moderators' verdicts."""

from itertools import accumulate

from kithly import ids, store, visibility
from kithly.communities import lookup
from kithly.http import problems
from kithly.http.paging import Page
from kithly.http.request import Viewer
from kithly.parallel import together
from kithly.reports import snapshots
from kithly.reports.items import QueuedReport, Report, ReportStatus, Snapshot
from kithly.reports.views import ReportList, ReportView, show
from kithly.scene import Scene
from kithly.store import races

_SNAPSHOT_BYTES_PER_PAGE = 500_000
"""More than the longest post, and far inside what Lambda can answer."""


def read_queue(viewer: Viewer, name: str | None, status: ReportStatus, page: Page) -> ReportList:
    """A community's queue, or with no name, every report on the site."""
    scene, community_id = Scene(viewer), None if name is None else lookup.required_id(name)
    queue = community_id or QueuedReport.SITE
    _, _, (queued, cursor) = together(
        scene.load_pairs_if_few,
        lambda: _require_moderator(scene, community_id),
        lambda: page.read(QueuedReport, queue, prefix=f"{status}#", descending=True),
    )
    sizes = accumulate(each.snapshot_bytes for each in queued)
    if (fitting := sum(size <= _SNAPSHOT_BYTES_PER_PAGE for size in sizes)) < len(queued):
        queued, cursor = queued[:fitting], page.cursor_at(queued[fitting - 1].key_name)
    keys = [Report.key(each.report_id) for each in queued]
    scene.load(
        users=[*(key.owner for key in keys), *(each.user_id for each in queued)],
        posts=[each.post_id for each in queued if each.post_id],
        also=keys,
    )
    reports = [report for report in map(scene.get, keys) if report and report.status == status]
    return ReportList(items=show(scene, reports), next_cursor=cursor)


@races.retried
def resolve(viewer: Viewer, report_id: str, status: ReportStatus) -> ReportView:
    scene = Scene(viewer, fresh=True)
    report = store.get(Report.key(report_id)) if ids.is_post_id(report_id) else None
    if report is None or not _knows_of(scene, report):
        raise problems.not_found("report")
    lookup.require_moderator(scene, report.community_id)
    key = Snapshot.key(report.user_id, report.id)
    snapshot = scene.load(also=[key]).get(key)
    store.commit(
        store.update(report.own_key, Report.status.set(status), when=store.present()),
        *([snapshots.after_verdict(snapshot, status)] if snapshot else []),
    )
    report.status = status
    return show(scene, [report])[0]


def _knows_of(scene: Scene, report: Report) -> bool:
    """To all but its reporter and its moderators, a report is absent."""
    if report.community_id:
        community = scene.load_community(report.community_id)
        if community is None or community.deleted:
            return False
    is_own = report.reporter_id == scene.viewer.id
    return is_own or visibility.can_moderate(scene, report.community_id)


def _require_moderator(scene: Scene, community_id: str | None) -> None:
    if community_id:
        lookup.existing(scene, community_id)
    lookup.require_moderator(scene, community_id)
