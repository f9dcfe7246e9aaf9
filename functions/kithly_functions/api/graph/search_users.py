from kithly.graph import directory
from kithly.graph.views import UserList
from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.store import names


@endpoint("GET /v1/search/users", auth=Auth.OPTIONAL)
def handler(request: Request, q: names.Prefix, page: Page) -> UserList:
    """Search for users

    Matches the start of a username, or of a word in a display name, in alphabetical order.
    """
    return directory.search(request.viewer, q, page)
