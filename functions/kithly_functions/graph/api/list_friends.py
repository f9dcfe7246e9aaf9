from kithly.features.accounts import lookup
from kithly.features.graph import lists
from kithly.features.graph.views import UserList
from kithly_functions.http import Auth, Page, Request, endpoint


@endpoint("GET /v1/users/{user}/friends", auth=Auth.OPTIONAL, refuses=[403])
def handler(request: Request, user: lookup.UserRef, page: Page) -> UserList:
    """List a user's friends"""
    return lists.friends(request.viewer, lookup.required_id(user), page)
