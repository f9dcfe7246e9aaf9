from kithly.communities.items import Community, Member, Submission
from kithly.communities.messages import MembershipChanged, SubmissionChanged
from kithly.runtime.worker import Worker, job
from kithly.store import edges


@job(MembershipChanged, writes=[Member, Community])
def settle_memberships(changes: list[MembershipChanged]) -> None:
    edges.reconcile(Member.at(each.community_id, line) for each in changes for line in each.lines)


@job(SubmissionChanged, writes=[Submission, Community])
def settle_submissions(changes: list[SubmissionChanged]) -> None:
    edges.reconcile(Submission.key(each.community_id, each.post_id) for each in changes)


handler = Worker(settle_memberships, settle_submissions, timeout_seconds=60)
