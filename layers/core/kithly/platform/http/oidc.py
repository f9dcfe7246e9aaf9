"""Tokens from the team's own identity provider. Verifying one needs the "oidc" layer."""

import hashlib
from dataclasses import dataclass
from typing import Any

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
    username: str | None
    display_name: str | None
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
            leeway=_CLOCK_SKEW_SECONDS,
            options={"require": ["exp"], "verify_aud": False, "enforce_minimum_key_length": True},
        )
        _check_audience(payload)
        subject = _subject(payload)
        # The leeway is for a token used as soon as it is issued. Expiry gets none.
        if (expires_at := int(payload["exp"]) * clock.SECOND) <= clock.now():
            raise jwt.ExpiredSignatureError
    auth_time = payload.get("auth_time")
    return Identity(
        subject=subject,
        username=_public_name(payload, settings().oidc_username_claim, subject),
        display_name=_public_name(payload, settings().oidc_name_claim, subject),
        # Of the signed part alone: an ECDSA signature can be changed and still be valid.
        token_id=hashlib.sha256(token.rpartition(".")[0].encode()).hexdigest()[:16],
        signed_in_at=int(auth_time * clock.SECOND) if isinstance(auth_time, int | float) else 0,
        issued_at=int(payload.get("iat", 0)) * clock.SECOND,
        expires_at=expires_at,
    )


def _check_audience(payload: dict[str, Any]) -> None:
    """PyJWT can check only `aud`, which some providers' tokens lack."""
    given = _required(payload, settings().oidc_audience_claim)
    audiences = given if isinstance(given, list) else [given]
    if not any(each in settings().oidc_audience for each in audiences):
        raise jwt.InvalidAudienceError


def _subject(payload: dict[str, Any]) -> str:
    subject = _required(payload, settings().oidc_subject_claim)
    if type(subject) not in (str, int):
        raise jwt.InvalidTokenError
    return str(subject)


def _public_name(payload: dict[str, Any], claim: str, subject: str) -> str | None:
    """Providers put an email or an id where a user has no name, and neither may be published."""
    name = _claim(payload, claim)
    if not isinstance(name, str) or "@" in name or name in (subject, payload.get("sub")):
        return None
    return name


def _required(payload: dict[str, Any], claim: str) -> object:
    if (value := _claim(payload, claim)) is None:
        raise jwt.MissingRequiredClaimError(claim)
    return value


def _claim(claims: object, name: str) -> object:
    """The claim of that very name, which may be a URL; or else, dots lead into objects."""
    if not isinstance(claims, dict):
        return None
    if name in claims:
        return claims[name]
    outer, _, inner = name.partition(".")
    return _claim(claims.get(outer), inner)
