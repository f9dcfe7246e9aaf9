from kithly.features.communities import member_lists
from kithly.features.communities.views import CommunityList
from kithly.model import Role
from kithly_functions.http import Page, Request, endpoint


@endpoint("GET /v1/me/communities")
def handler(request: Request, page: Page, role: Role | None = None) -> CommunityList:
    """List your communities

    Those that you belong to, or those where you have the given `role`.
    """
    return member_lists.own_communities(request, role, page)
