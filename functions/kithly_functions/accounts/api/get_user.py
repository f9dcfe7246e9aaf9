from kithly.features.accounts import lookup, views
from kithly.reading import ViewerLoader
from kithly_functions.http import Auth, Request, endpoint


@endpoint("GET /v1/users/{user}", auth=Auth.OPTIONAL)
def handler(request: Request, user: lookup.UserRef) -> views.AnyUser:
    """Read a user"""
    profile = lookup.visible_profile(ViewerLoader(request.viewer), lookup.required_id(user))
    return views.user_for(request.viewer, profile)
