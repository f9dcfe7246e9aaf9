"""Who a bearer token says is calling: one of our sessions, an OIDC user or the team's backend."""

import hmac
from collections.abc import Callable

from kithly.accounts.items import ExternalIdClaim, Profile, UsernameClaim
from kithly.http import problems, tokens
from kithly.http.request import Request
from kithly.logs import logger
from kithly.runtime.access import Grant
from kithly.secret_settings import SERVICE_KEY
from kithly.settings import InvalidSetting, settings

OIDC_LAYER = "oidc"
FIRST_USE_GRANT = Grant(
    ("dynamodb:PutItem",),
    "table",
    tuple(f"{model.PARTITION}#" for model in (ExternalIdClaim, Profile, UsernameClaim)),
)
"""An OIDC user is created by whichever endpoint they call first."""

FindUser = Callable[[str, str | None, int], str]
_find_oidc_user: FindUser


def finds_oidc_users(find: FindUser) -> None:
    """Takes the way to a user's id from a subject, a preferred username and a sign-in's time."""
    global _find_oidc_user
    _find_oidc_user = find


def identify(request: Request) -> None:
    scheme, _, token = request.headers["authorization"].strip().partition(" ")
    token = token.strip()
    if scheme.lower() != "bearer" or not token.isascii():
        raise problems.unauthorized("token_invalid", "The token must be sent as a bearer token.")
    algorithm = tokens.algorithm_of(token)
    if algorithm is None and _is_service_key(token):
        request.is_service = True
    elif algorithm not in (None, tokens.ALGORITHM) and settings().oidc_issuer:
        request.claims = _oidc_claims(token)
    else:
        request.claims = tokens.verify(tokens.Kind.ACCESS, token)


def _is_service_key(token: str) -> bool:
    try:
        key = SERVICE_KEY.value()
    except InvalidSetting as reason:
        logger.error("the service key is not usable", cause=str(reason))
        return False
    return key is not None and hmac.compare_digest(token, key)


def _oidc_claims(token: str) -> tokens.Claims:
    from kithly.http import oidc  # Here, so that only OIDC requests pay for it.

    identity = oidc.verify(token)
    user_id = _find_oidc_user(identity.subject, identity.preferred_username, identity.signed_in_at)
    return identity.claims_for(user_id)
