from kithly.accounts import profiles, views
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("GET /v1/me")
def handler(request: Request) -> views.Account:
    """Read your account"""
    return views.account(profiles.current(request.user_id))
