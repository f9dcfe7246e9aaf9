from kithly.features.accounts import sessions
from kithly.features.accounts.items import Session
from kithly.features.accounts.views import SessionView
from kithly.platform.http import gate, tokens
from kithly.platform.http.gate import Limit
from kithly_functions.http import Auth, Body, Request, endpoint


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
