from kithly.features.communities import lookup, memberships
from kithly.model import Community, Membership
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/communities/{name}/membership", refuses=[409], writes=[Membership, Community])
def handler(request: Request, name: lookup.CommunityRef) -> None:
    """Leave a community

    Also withdraws a request. A ban stays, and the last owner cannot leave.
    """
    if community_id := lookup.community_id(name):
        memberships.leave(request.user_id, community_id)
