from kithly.accounts import lookup, views
from kithly.http.endpoint import Auth, endpoint
from kithly.http.request import Request
from kithly.scene import Scene


@endpoint("GET /v1/users/{user}", auth=Auth.OPTIONAL)
def handler(request: Request, user: lookup.UserRef) -> views.AnyUser:
    """Read a user"""
    profile = lookup.visible_profile(Scene(request.viewer), lookup.required_id(user))
    return views.user_for(request.viewer, profile)
