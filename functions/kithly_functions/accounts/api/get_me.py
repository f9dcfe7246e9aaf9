from kithly.features.accounts import profiles, views
from kithly_functions.http import Request, endpoint


@endpoint("GET /v1/me")
def handler(request: Request) -> views.Account:
    """Read your account"""
    return views.account(profiles.current(request.user_id))
