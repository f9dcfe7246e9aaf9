from kithly.accounts import lookup as users
from kithly.communities import lookup, roles
from kithly.communities.items import Community, LogEntry, Membership
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint(
    "DELETE /v1/communities/{name}/members/{user}",
    refuses=[403, 409],
    writes=[Membership, Community, LogEntry],
)
def handler(request: Request, name: lookup.CommunityRef, user: users.UserRef) -> None:
    """Decline a request, expel a member or lift a ban

    For moderators. Only owners act on moderators and owners.
    """
    roles.end_role(request.viewer, *lookup.community_and_user(name, user))
