from kithly.accounts import sessions
from kithly.accounts.items import Session
from kithly.http import gate
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("DELETE /v1/sessions/current", writes=[Session])
def handler(request: Request) -> None:
    """Sign out

    Both of this session's tokens stop working at once.
    """
    gate.forget_expired_sessions(request.standing)
    sessions.end(request.session)
