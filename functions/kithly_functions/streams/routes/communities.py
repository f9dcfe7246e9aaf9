from collections.abc import Iterator

from kithly.communities.items import Community, CommunityName, Member, Membership, RankedCommunity
from kithly.communities.messages import (
    CommunityNamed,
    CommunityResized,
    MembershipChanged,
    ReportChanged,
    SubmissionChanged,
    SweepCommunity,
)
from kithly.posts.items import Post
from kithly.reports.items import Report
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Membership, sends=[MembershipChanged])
def membership_changed(change: Change[Membership]) -> Iterator[Message]:
    old, new = change.old, change.new
    lines = frozenset(key.name for key in Member.keys_for(old) + Member.keys_for(new))
    yield MembershipChanged(community_id=new.community_id, user_id=new.user_id, lines=lines)


@route(Post, sends=[SubmissionChanged])
def submission_changed(change: Change[Post]) -> Iterator[Message]:
    post = change.last
    if post.community_id and not post.root_id and change.touches("author_id", "deleted", "removed"):
        yield SubmissionChanged(community_id=post.community_id, post_id=post.id)


@route(Report, sends=[ReportChanged])
def report_changed(change: Change[Report]) -> Iterator[Message]:
    report = change.last
    yield ReportChanged(report_id=report.id, community_id=report.community_id)


@route(Community, sends=[CommunityNamed, CommunityResized, SweepCommunity])
def community_changed(change: Change[Community]) -> Iterator[Message]:
    community = change.new
    for name in CommunityName.changed_names(change.old, community):
        yield CommunityNamed(community_id=community.id, name=name)
    if entries := RankedCommunity.changed(change.old, community):
        yield CommunityResized(community_id=community.id, entries=entries)
    if community.deleted and change.touches("deleted"):
        yield SweepCommunity(community_id=community.id)
