from kithly.graph import suggestions
from kithly.graph.items import Via
from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request


@endpoint("GET /v1/me/suggestions/users")
def handler(request: Request, page: Page, via: Via = "follows") -> suggestions.Suggestions:
    """List people whom you may know

    Those two steps away, best first, or popular accounts where there are none. Ends after 500.
    """
    return suggestions.suggest(request, via, page)
