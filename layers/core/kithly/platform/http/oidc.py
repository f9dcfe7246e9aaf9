"""Tokens from the team's own identity provider. Verifying one needs the "oidc" layer."""

import hashlib
from dataclasses import dataclass

import jwt

from kithly.platform import clock
from kithly.platform.http import tokens
from kithly.platform.http.issuer_keys import keys_of
from kithly.settings import settings

_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "ES256", "ES384", "ES512", "EdDSA"]
_CLOCK_SKEW_SECONDS = 60


@dataclass(frozen=True)
class Identity:
    subject: str
    preferred_username: str | None
    token_id: str
    signed_in_at: int
    """When they last signed in at the provider, which a refreshed token keeps; 0 if unknown."""
    issued_at: int
    expires_at: int

    def claims_for(self, user_id: str) -> tokens.Claims:
        return tokens.Claims(
            user_id,
            self.token_id,
            epoch=0,
            oidc_issued_at=self.issued_at,
            oidc_expires_at=self.expires_at,
        )


def verify(token: str) -> Identity:
    issuer = settings().oidc_issuer
    assert issuer, "OIDC is not configured"
    with tokens.refusing_bad_tokens():
        header = jwt.get_unverified_header(token)
        key = header.get("alg") in _ALGORITHMS and keys_of(issuer).find(header.get("kid"))
        if not key:
            raise jwt.InvalidTokenError
        payload = jwt.decode(
            token,
            key,
            _ALGORITHMS,
            issuer=issuer,
            audience=settings().oidc_audience,
            leeway=_CLOCK_SKEW_SECONDS,
            options={"require": ["exp", "sub"], "enforce_minimum_key_length": True},
        )
        # The leeway is for a token used as soon as it is issued. Expiry gets none.
        if (expires_at := int(payload["exp"]) * clock.SECOND) <= clock.now():
            raise jwt.ExpiredSignatureError
    name, auth_time = payload.get("preferred_username"), payload.get("auth_time")
    return Identity(
        subject=payload["sub"],
        preferred_username=name if isinstance(name, str) else None,
        # Of the signed part alone: an ECDSA signature can be changed and still be valid.
        token_id=hashlib.sha256(token.rpartition(".")[0].encode()).hexdigest()[:16],
        signed_in_at=int(auth_time * clock.SECOND) if isinstance(auth_time, int | float) else 0,
        issued_at=int(payload.get("iat", 0)) * clock.SECOND,
        expires_at=expires_at,
    )
