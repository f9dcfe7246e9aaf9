"""Every refusal is in sentences that an app can show."""

import re

import pytest

from tests.communities.garden import admin, found, submit
from tests.harness.client import Client
from tests.harness.world import PASSWORD

JARGON = re.compile(
    r"[\[\]{}^$`|\\_<>*]|\w/\w|'\w+'|U\+|\b[0-9a-f]{16}|: .*:"
    r"|\b(input|string|pattern|integer|boolean|json|array"
    r"|object|dictionary|validation|value error)\b",
    re.IGNORECASE,
)
VALUES = [None, "", "not this", "x" * 9000, "a\0", -1, 10**12, 1.5, True, [], [7], ["x"] * 200, {}]


def assert_readable(reply, where):
    if not 400 <= reply.status < 500:
        assert reply.status < 400, where
        return
    for message in (reply["detail"], *(error["detail"] for error in reply["errors"])):
        assert re.fullmatch(r"[A-Z][^\n]* [^\n]*\.", message), (where, message)
        assert not JARGON.search(message), (where, message)


def attempts(document, operation, path):
    """The path, body and query of a good call, and of each way to get one input wrong."""
    content = operation.get("requestBody", {}).get("content", {}).get("application/json")
    body = content and content["example"]
    yield path, body, {}
    for parameter in operation.get("parameters", ()):
        name = parameter["name"]
        for value in ("not this", "0" * 16, "x" * 9000, "-1", "9" * 12, ",".join("x" * 200), ""):
            if parameter["in"] == "query":
                yield path, body, {name: value}
            elif parameter["in"] == "path" and value:
                yield path | {name: value}, body, {}
            elif parameter["in"] == "header":
                yield path, body, {"headers": {name: value}}
    if content:
        schema = document["components"]["schemas"][content["schema"]["$ref"].rpartition("/")[2]]
        for wrong in (b"{", b"[]", b"\xff", {}, body | {"no_such_field": 1}):
            yield path, wrong, {}
        for field in schema.get("properties", {}):
            yield from ((path, body | {field: value}, {}) for value in VALUES)


def test_every_operation_refuses_in_sentences(world, ada, ben):
    world.configure(service_key=(key := "a-service-key-for-tests"))
    found(ada, ben)
    names = {"user": "@ben", "name": "garden", "id": submit(ada), "kind": "posts", "tag": "x"}
    names["emoji"] = "🔥"
    world.settle()
    callers = [world.visitor, Client(world, token="junk"), Client(world, token=key), admin(world)]
    document, refusals = world.visitor.get("/openapi.json").json, set()
    operations = [
        (method.upper(), route, operation)
        for route, methods in document["paths"].items()
        for method, operation in methods.items()
        if route not in ("/v1/sessions/current", "/v1/me") or method != "delete"
    ]

    for method, route, operation in sorted(operations, key=lambda each: each[0] == "DELETE"):
        is_service = (method, route) == ("PUT", "/v1/users/{user}")
        given = names | ({"user": "ext:1"} if is_service else {})
        for number, (path, body, query) in enumerate(attempts(document, operation, given)):
            for caller in [ada, *callers] if number == 0 else [callers[2] if is_service else ada]:
                reply = caller.attempt(method, route.format(**path), body, **query)
                assert_readable(reply, f"{method} {route} {str([body, query])[:200]}")
                refusals |= {reply["detail"]} if reply.status >= 400 else set()

    assert len(refusals) > 100


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        (
            "username",
            "Ann Lee",
            "The username must be 3 to 30 English letters, digits or underscores, with no spaces.",
        ),
        ("email", "ann", "The email must be an address such as ada@example.com."),
        ("password", "short", "The password must have at least 8 characters."),
        ("display_name", "\u202e", "The display name must contain a visible character."),
    ],
)
def test_signing_up_says_what_to_change(world, field, value, message):
    body = {"username": "ann", "email": "ann@example.com", "password": PASSWORD, field: value}

    refused = world.visitor.attempt("POST", "/v1/users", body)

    assert (refused["detail"], refused["errors"]) == (
        message,
        [{"field": field, "detail": message}],
    )


def test_a_pdf_is_refused_in_a_sentence(ada):
    refused = ada.attempt("POST", "/v1/media", {"content_type": "application/pdf", "size": 1})

    assert refused.status == 422
    assert_readable(refused, "a PDF")
