from kithly.features.graph import directory
from kithly.features.graph.views import UserList
from kithly.platform.store import names
from kithly_functions.http import Auth, Page, Request, endpoint


@endpoint("GET /v1/search/users", auth=Auth.OPTIONAL)
def handler(request: Request, q: names.Prefix, page: Page) -> UserList:
    """Search for users

    Matches the start of a username, or of a word in a display name, in alphabetical order.
    """
    return directory.search(request.viewer, q, page)
