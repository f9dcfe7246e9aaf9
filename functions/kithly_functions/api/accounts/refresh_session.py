from kithly.accounts import sessions
from kithly.accounts.items import Session
from kithly.accounts.views import SessionView
from kithly.http import gate, tokens
from kithly.http.endpoint import Auth, endpoint
from kithly.http.gate import Limit
from kithly.http.request import Request
from kithly.http.schema import Body


class Refresh(Body):
    refresh_token: str


@endpoint(
    "POST /v1/sessions/refresh",
    auth=Auth.IGNORED,
    limit="in handler",
    refuses=[401],
    writes=[Session],
)
def handler(request: Request, body: Refresh) -> SessionView:
    """Refresh a session

    The refresh token is replaced. Sending the old one again is safe for 30 seconds; after that
    it is taken to be stolen, and the session ends.
    """
    claims = tokens.verify(tokens.Kind.REFRESH, body.refresh_token)
    # Not the user's own limit, which anyone with a long-ended session's token could spend.
    request.enter_gate(Limit.WRITES, gate.stranger("session", claims.session_id))
    request.claims = claims
    return sessions.refresh(claims)
