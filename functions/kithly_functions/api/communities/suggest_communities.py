from kithly.communities import suggestions
from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request


@endpoint("GET /v1/me/suggestions/communities")
def handler(request: Request, page: Page) -> suggestions.CommunitySuggestions:
    """Suggest communities to join

    Public ones only, best first, each with its reason.
    """
    return suggestions.suggest(request, page)
