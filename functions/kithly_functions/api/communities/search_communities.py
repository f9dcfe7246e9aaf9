from kithly.communities import directory
from kithly.communities.views import CommunityList
from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.store.names import Prefix


@endpoint("GET /v1/search/communities", auth=Auth.OPTIONAL)
def handler(request: Request, q: Prefix, page: Page) -> CommunityList:
    """Search communities by the start of their name"""
    return directory.search(request.viewer, q, page)
