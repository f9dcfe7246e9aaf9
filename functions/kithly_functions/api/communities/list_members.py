from kithly.communities import lookup, rolls
from kithly.communities.items import Role
from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Page
from kithly.http.request import Request


@endpoint("GET /v1/communities/{name}/members", auth=Auth.OPTIONAL, refuses=[403])
def handler(
    request: Request, name: lookup.CommunityRef, page: Page, role: Role | None = None
) -> rolls.MemberList:
    """List a community's members

    Members of every rank, or those with the given `role`. `requested` and `banned` are for
    moderators.
    """
    return rolls.members(request.viewer, lookup.required_id(name), role, page)
