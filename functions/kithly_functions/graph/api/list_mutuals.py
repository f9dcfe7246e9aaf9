from kithly.features.accounts import lookup
from kithly.features.graph import mutuals
from kithly.model import Via
from kithly_functions.http import Page, Request, endpoint


@endpoint("GET /v1/users/{user}/mutuals", refuses=[403])
def handler(
    request: Request, user: lookup.UserRef, page: Page, via: Via = "follows"
) -> mutuals.Mutuals:
    """List whom you and a user both follow, or both have as friends"""
    return mutuals.shared_with(request, via, user, page)
