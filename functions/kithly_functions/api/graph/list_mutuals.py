from kithly.accounts import lookup
from kithly.graph import mutuals
from kithly.graph.items import Via
from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request


@endpoint("GET /v1/users/{user}/mutuals", refuses=[403])
def handler(
    request: Request, user: lookup.UserRef, page: Page, via: Via = "follows"
) -> mutuals.Mutuals:
    """List whom you and a user both follow, or both have as friends"""
    return mutuals.shared_with(request, via, user, page)
