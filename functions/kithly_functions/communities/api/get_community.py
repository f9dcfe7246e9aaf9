from kithly.features.communities import lookup, views
from kithly.reading import ViewerLoader
from kithly_functions.http import Auth, Request, endpoint


@endpoint("GET /v1/communities/{name}", auth=Auth.OPTIONAL)
def handler(request: Request, name: lookup.CommunityRef) -> views.CommunityView:
    """Read a community

    Anyone can read this much of a private one.
    """
    return views.read_community(ViewerLoader(request.viewer), lookup.required_id(name))
