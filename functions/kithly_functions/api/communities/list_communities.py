from kithly.communities import directory
from kithly.communities.views import CommunityList
from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Page
from kithly.http.request import Request


@endpoint("GET /v1/communities", auth=Auth.OPTIONAL)
def handler(request: Request, page: Page) -> CommunityList:
    """List communities, largest first

    The list ends after 500.
    """
    return directory.largest(request.viewer, page)
