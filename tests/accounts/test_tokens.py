"""Our own tokens, expired, altered, unsigned and of the wrong kind."""

import json

import jwt
import pytest
from jwt.utils import base64url_encode

from tests.harness.client import Client


def claims_of(token):
    return jwt.decode(token, options={"verify_signature": False})


def with_part(token, index, value):
    parts = token.split(".")
    parts[index] = base64url_encode(
        value if isinstance(value, bytes) else json.dumps(value).encode()
    ).decode()
    return ".".join(parts)


FORGERIES = {
    "another subject": lambda token: with_part(token, 1, claims_of(token) | {"sub": "0" * 16}),
    "a later expiry": lambda token: with_part(token, 1, claims_of(token) | {"exp": 2**40}),
    "another signature": lambda token: with_part(token, 2, b"\0" * 32),
    "another key": lambda token: jwt.encode(claims_of(token), jwt.Key.from_secret("k" * 32)),
    "another algorithm": lambda token: with_part(token, 0, {"alg": "RS256", "kid": "first"}),
    "an algorithm that is no string": lambda token: with_part(token, 0, {"alg": ["HS256"]}),
    "a key id that is no string": lambda token: with_part(token, 0, {"alg": "RS256", "kid": []}),
    "a deeply nested header": lambda token: with_part(token, 0, b"[" * 5000),
    "unsigned": lambda token: jwt.encode(claims_of(token), None, "none"),
    "no signature": lambda token: with_part(token, 2, b""),
    "cut short": lambda token: token.rpartition(".")[0],
    "not ASCII": lambda token: token + "é",
}


@pytest.fixture
def session(service, ada):
    return service.post("/v1/users/@ada/tokens").json


def use(world, kind, token):
    if kind == "access_token":
        return Client(world, token=token).attempt("GET", "/v1/users/@ada")
    return world.visitor.attempt("POST", "/v1/sessions/refresh", {"refresh_token": token})


@pytest.mark.parametrize("with_oidc", [False, True])
@pytest.mark.parametrize("kind", ["access_token", "refresh_token"])
def test_a_forged_token_gets_401(request, world, session, kind, with_oidc):
    if with_oidc:
        request.getfixturevalue("issuer")

    for name, forge in FORGERIES.items():
        assert use(world, kind, forge(session[kind])).problem == (401, "token_invalid"), name
    assert use(world, kind, session[kind]).status < 300


@pytest.mark.parametrize(("kind", "lasts"), [("access_token", 900), ("refresh_token", 2_592_000)])
def test_a_token_works_until_it_expires(world, session, kind, lasts):
    world.wait(lasts - 2)
    assert use(world, kind, session[kind]).status < 300

    world.wait(2)
    assert use(world, kind, session[kind]).problem == (401, "token_expired")


def test_no_token_passes_for_another_kind(world, session, service, issuer):
    assert use(world, "access_token", session["refresh_token"]).problem == (401, "token_invalid")
    for token in (session["access_token"], service.token, issuer.token()):
        assert use(world, "refresh_token", token).problem == (401, "token_invalid")


@pytest.mark.parametrize("header", ["", "Bearer", "Basic {}", "{}"])
def test_a_token_must_be_sent_as_a_bearer(world, ada, header):
    headers = {"Authorization": header.format(ada.token)}

    refused = world.visitor.attempt("GET", "/v1/users/@ada", headers=headers)

    assert (refused.status, refused.headers["WWW-Authenticate"]) == (401, "Bearer")
