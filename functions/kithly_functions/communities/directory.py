from collections.abc import Iterator

from kithly.features.communities import messages
from kithly.features.communities.items import CommunityName, RankedCommunity
from kithly.features.communities.messages import CommunityNamed, CommunityResized
from kithly.model import Community
from kithly.platform.store import edges, rankings
from kithly_functions.jobs import Change, Message, job, route


@route(Community, sends=[CommunityNamed, CommunityResized])
def community_changed(change: Change[Community]) -> Iterator[Message]:
    community = change.new
    for name in CommunityName.changed_names(change.old, community):
        yield CommunityNamed(community_id=community.id, name=name)
    if entries := RankedCommunity.changed(change.old, community):
        yield CommunityResized(community_id=community.id, entries=entries)


@job(messages.CommunityNamed, writes=[CommunityName])
def index_names(changes: list[messages.CommunityNamed]) -> None:
    edges.reconcile(CommunityName.key(each.name, each.community_id) for each in changes)


@job(messages.CommunityResized, writes=[RankedCommunity])
def rank_by_size(changes: list[messages.CommunityResized]) -> None:
    rankings.refile(RankedCommunity, ((each.community_id, each.entries) for each in changes))
