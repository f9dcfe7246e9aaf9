from kithly.communities import lookup, views
from kithly.http.endpoint import Auth, endpoint
from kithly.http.request import Request
from kithly.scene import Scene


@endpoint("GET /v1/communities/{name}", auth=Auth.OPTIONAL)
def handler(request: Request, name: lookup.CommunityRef) -> views.CommunityView:
    """Read a community

    Anyone can read this much of a private one.
    """
    return views.read_community(Scene(request.viewer), lookup.required_id(name))
