from kithly.features.communities import directory
from kithly.features.communities.views import CommunityList
from kithly.platform.store.names import Prefix
from kithly_functions.http import Auth, Page, Request, endpoint


@endpoint("GET /v1/search/communities", auth=Auth.OPTIONAL)
def handler(request: Request, q: Prefix, page: Page) -> CommunityList:
    """Search communities by the start of their name"""
    return directory.search(request.viewer, q, page)
