from kithly.communities import rolls
from kithly.communities.items import Role
from kithly.communities.views import CommunityList
from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request


@endpoint("GET /v1/me/communities")
def handler(request: Request, page: Page, role: Role | None = None) -> CommunityList:
    """List your communities

    Those that you belong to, or those where you have the given `role`.
    """
    return rolls.own_communities(request, role, page)
