from kithly.features.accounts import sessions
from kithly.features.accounts.items import Session
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/sessions/current", writes=[Session])
def handler(request: Request) -> None:
    """Sign out

    Both of this session's tokens stop working at once, as does an OIDC token.
    """
    sessions.sign_out(request.session, request.auth_state)
