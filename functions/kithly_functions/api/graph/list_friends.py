from kithly.accounts import lookup
from kithly.graph import lists
from kithly.graph.views import UserList
from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Page
from kithly.http.request import Request


@endpoint("GET /v1/users/{user}/friends", auth=Auth.OPTIONAL, refuses=[403])
def handler(request: Request, user: lookup.UserRef, page: Page) -> UserList:
    """List a user's friends"""
    return lists.friends(request.viewer, lookup.required_id(user), page)
