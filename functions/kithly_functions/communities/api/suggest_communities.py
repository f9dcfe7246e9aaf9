from kithly.features.communities import suggestions
from kithly_functions.http import Page, Request, endpoint


@endpoint("GET /v1/me/suggestions/communities")
def handler(request: Request, page: Page) -> suggestions.CommunitySuggestions:
    """Suggest communities to join

    Public ones only, best first, each with its reason.
    """
    return suggestions.suggest(request, page)
