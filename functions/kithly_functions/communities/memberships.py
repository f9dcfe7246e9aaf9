from collections.abc import Iterator

from kithly.features.communities import messages, similarity
from kithly.features.communities.items import Member, SimilarCommunities
from kithly.features.communities.messages import FindSimilar, MembershipChanged
from kithly.lifecycle.erase import stragglers
from kithly.model import Community, Membership
from kithly_functions.jobs import Change, Message, job, route, send, single_job


@route(Membership, sends=[MembershipChanged])
def membership_changed(change: Change[Membership]) -> Iterator[Message]:
    old, new = change.old, change.new
    lines = frozenset(key.name for key in Member.keys_for(old) + Member.keys_for(new))
    yield MembershipChanged(community_id=new.community_id, user_id=new.user_id, lines=lines)


@single_job(FindSimilar, writes=[SimilarCommunities])
def find_similar(community: FindSimilar) -> None:
    similarity.find_similar(community.community_id)


@job(
    messages.MembershipChanged, writes=[Member, Community, Membership], sends=[messages.FindSimilar]
)
def settle_memberships(changes: list[messages.MembershipChanged]) -> None:
    keys = (Member.at(each.community_id, line) for each in changes for line in each.lines)
    stragglers.reconcile(keys, Community)
    outdated = similarity.outdated(
        {each.community_id for each in changes}, {each.user_id for each in changes}
    )
    send(messages.FindSimilar(community_id=community_id) for community_id in outdated)
