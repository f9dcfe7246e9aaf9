from collections.abc import Iterable

from kithly.analytics import counting
from kithly.analytics.items import DailyTotals, Receipt
from kithly.analytics.messages import CountActivity
from kithly.communities import kinship, messages, sweeping
from kithly.communities.items import (
    Community,
    CommunityName,
    Member,
    Membership,
    RankedCommunity,
    Submission,
)
from kithly.hashtags import indexing
from kithly.hashtags.items import TagCount, TagUse
from kithly.posts.items import PostBody
from kithly.ranks import relisting
from kithly.reports.items import QueuedReport, Report
from kithly.runtime.messages import send
from kithly.runtime.worker import Worker, job
from kithly.store import edges, rankings


@job(messages.MembershipChanged, writes=[Member, Community, Membership], sends=[messages.FindKin])
def settle_memberships(changes: list[messages.MembershipChanged]) -> None:
    _settle(Member.at(each.community_id, line) for each in changes for line in each.lines)
    outdated = kinship.outdated(
        {each.community_id for each in changes}, {each.user_id for each in changes}
    )
    send(messages.FindKin(community_id=community_id) for community_id in outdated)


@job(
    messages.SubmissionChanged,
    writes=[PostBody, TagUse, TagCount, *relisting.WRITES],
)
def settle_submissions(changes: list[messages.SubmissionChanged]) -> None:
    _settle(keys := [Submission.key(each.community_id, each.post_id) for each in changes])
    relisting.catch_stragglers(keys)
    indexing.recount_stragglers(keys)


@job(messages.ReportChanged, writes=[QueuedReport, Report])
def queue_reports(changes: list[messages.ReportChanged]) -> None:
    _settle(key for one in changes for key in QueuedReport.places(one.report_id, one.community_id))


@job(messages.CommunityNamed, writes=[CommunityName])
def index_names(changes: list[messages.CommunityNamed]) -> None:
    edges.reconcile(CommunityName.key(each.name, each.community_id) for each in changes)


@job(messages.CommunityResized, writes=[RankedCommunity])
def rank_by_size(changes: list[messages.CommunityResized]) -> None:
    rankings.refile(RankedCommunity, ((each.community_id, each.entries) for each in changes))


@job(CountActivity, writes=[DailyTotals, Receipt])
def count_activity(activities: list[CountActivity]) -> None:
    counting.count(activities)


def _settle(keys: Iterable[edges.EdgeKey]) -> None:
    edges.reconcile(keys := list(keys))
    sweeping.catch_stragglers(keys)


handler = Worker(
    settle_memberships,
    settle_submissions,
    queue_reports,
    index_names,
    rank_by_size,
    count_activity,
    timeout_seconds=60,
    memory_mb=512,
)
