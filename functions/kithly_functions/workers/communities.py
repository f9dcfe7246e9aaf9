from kithly.communities.items import Community, Member, QueuedReport, Submission
from kithly.communities.messages import MembershipChanged, ReportChanged, SubmissionChanged
from kithly.runtime.worker import Worker, job
from kithly.store import edges


@job(MembershipChanged, writes=[Member, Community])
def settle_memberships(changes: list[MembershipChanged]) -> None:
    edges.reconcile(Member.at(each.community_id, line) for each in changes for line in each.lines)


@job(SubmissionChanged, writes=[Submission, Community])
def settle_submissions(changes: list[SubmissionChanged]) -> None:
    edges.reconcile(Submission.key(each.community_id, each.post_id) for each in changes)


@job(ReportChanged, writes=[QueuedReport])
def queue_reports(changes: list[ReportChanged]) -> None:
    edges.reconcile(
        key for each in changes for key in QueuedReport.places(each.report_id, each.community_id)
    )


handler = Worker(settle_memberships, settle_submissions, queue_reports, timeout_seconds=60)
