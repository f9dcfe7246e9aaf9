from kithly.accounts import sessions
from kithly.accounts.items import Session
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("DELETE /v1/sessions/current", writes=[Session])
def handler(request: Request) -> None:
    """Sign out

    Both of this session's tokens stop working at once, as does an OIDC token.
    """
    sessions.sign_out(request.session, request.standing)
