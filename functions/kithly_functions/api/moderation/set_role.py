from kithly.accounts import lookup as users
from kithly.communities import lookup, roles
from kithly.communities.items import Community, LogEntry, Membership
from kithly.communities.views import Standing
from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.http.schema import Body


class NewRole(Body):
    role: roles.GivenRole


@endpoint(
    "PUT /v1/communities/{name}/members/{user}",
    refuses=[403, 409],
    writes=[Membership, Community, LogEntry],
)
def handler(
    request: Request, name: lookup.CommunityRef, user: users.UserRef, body: NewRole
) -> Standing:
    """Approve, promote, demote or ban someone

    Moderators approve requests and ban. Only owners make moderators and owners, or act on them.
    """
    community_id, user_id = lookup.community_and_user(name, user)
    return roles.give_role(request.viewer, community_id, user_id, body.role)
