"""Access and refresh tokens: JWTs, each kind under a key of its own."""

from dataclasses import dataclass
from enum import Enum

import jwt

from kithly import clock
from kithly.http import problems, signing

_ALGORITHM = "HS256"


class Kind(Enum):
    """The value is the token's lifetime."""

    ACCESS = 15 * clock.MINUTE
    REFRESH = 30 * clock.DAY


@dataclass(frozen=True)
class Claims:
    user_id: str
    session_id: str
    epoch: int
    rotation: int = 0


def issue(kind: Kind, claims: Claims) -> str:
    payload = {
        "sub": claims.user_id,
        "sid": claims.session_id,
        "epoch": claims.epoch,
        "rotation": claims.rotation,
        "exp": clock.ttl_after(kind.value),
    }
    return jwt.encode(payload, _key(kind), _ALGORITHM)


def verify(kind: Kind, token: str) -> Claims:
    try:
        payload = jwt.decode(token, _key(kind), [_ALGORITHM], options={"require": ["exp"]})
    except jwt.ExpiredSignatureError:
        raise problems.unauthorized("token_expired", "The token has expired.") from None
    except jwt.InvalidTokenError:
        raise problems.unauthorized("token_invalid", "The token is not valid.") from None
    return Claims(payload["sub"], payload["sid"], payload["epoch"], payload["rotation"])


def from_header(authorization: str) -> Claims:
    scheme, _, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise problems.unauthorized("token_invalid", "Send `Authorization: Bearer <token>`.")
    return verify(Kind.ACCESS, token.strip())


def _key(kind: Kind) -> jwt.Key:
    return jwt.Key.from_secret(signing.key_for(kind.name), _ALGORITHM)
