from kithly.features.communities import lookup, member_lists
from kithly.model import Role
from kithly_functions.http import Auth, Page, Request, endpoint


@endpoint("GET /v1/communities/{name}/members", auth=Auth.OPTIONAL, refuses=[403])
def handler(
    request: Request, name: lookup.CommunityRef, page: Page, role: Role | None = None
) -> member_lists.MemberList:
    """List a community's members

    Members of every rank, or those with the given `role`. `requested` and `banned` are for
    moderators.
    """
    return member_lists.members(request.viewer, lookup.required_id(name), role, page)
