from kithly.analytics.items import DailyTotals
from kithly.communities import kinship, sweeping
from kithly.communities.items import Kin, LogEntry, Membership
from kithly.communities.messages import FindKin, SweepCommunity
from kithly.posts.items import Post, PostBody
from kithly.reports.items import Report
from kithly.runtime.worker import job


@job(
    SweepCommunity,
    writes=[Membership, Post, PostBody, Report, LogEntry, DailyTotals, Kin],
    sends=[SweepCommunity],
)
def sweep_community(pages: list[SweepCommunity]) -> None:
    for page in pages:
        sweeping.sweep(page)


@job(FindKin, writes=[Kin])
def find_kin(communities: list[FindKin]) -> None:
    for community in communities:
        kinship.find_kin(community.community_id)
