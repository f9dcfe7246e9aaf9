from kithly.features.communities import directory
from kithly.features.communities.views import CommunityList
from kithly_functions.http import Auth, Page, Request, endpoint


@endpoint("GET /v1/communities", auth=Auth.OPTIONAL)
def handler(request: Request, page: Page) -> CommunityList:
    """List communities, largest first

    The list ends after 500.
    """
    return directory.largest(request.viewer, page)
