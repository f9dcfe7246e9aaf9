import json
import logging
import re

import pytest

from kithly.platform.logs import logger
from kithly_functions import catalog
from tests.harness.client import Client
from tests.harness.faults import intercepting, matching
from tests.harness.world import PASSWORD


def test_an_error_is_a_problem_document_with_a_request_id(world):
    refused = world.visitor.attempt("GET", "/v1/me")

    assert refused.problem == (401, "not_signed_in")
    assert (refused["status"], refused["title"]) == (401, "Unauthorized")
    assert refused.headers["X-Request-Id"]


def test_an_unknown_path_gets_the_same_kind_of_error(ada):
    assert ada.attempt("GET", "/v1/nothing").problem == (404, "not_found")


def test_a_bad_token_is_refused_even_where_none_is_needed(world, ada):
    assert Client(world, token="junk").attempt("GET", "/v1/users/@ada").status == 401


@pytest.mark.parametrize("body", [b"{", b"[]", b"\xff", b'{"text": 7}'], ids=len)
def test_a_malformed_body_is_refused(ada, body):
    assert ada.attempt("POST", "/v1/posts", body).problem == (422, "invalid")


@pytest.mark.parametrize("limit", [0, 101, "many"])
def test_a_limit_outside_1_to_100_is_refused(ada, limit):
    assert ada.attempt("GET", "/v1/feeds/home", limit=limit)["errors"][0]["field"] == "limit"


def test_a_cursor_opens_only_unchanged_for_its_caller_and_its_list(ada, ben):
    ada.publish_many(2)
    cursor = ada.get("/v1/users/@ada/posts", limit=1)["next_cursor"]
    altered = cursor[:5] + ("A" if cursor[5] != "A" else "B") + cursor[6:]

    for client, path, given in [
        (ada, "/v1/users/@ada/posts", altered),
        (ada, "/v1/users/@ada/posts", "é!"),
        (ada, "/v1/feeds/home", cursor),
        (ben, "/v1/users/@ada/posts", cursor),
    ]:
        assert client.attempt("GET", path, cursor=given).problem == (422, "bad_cursor")


def test_logs_are_structured_and_hold_no_secrets_or_text(world, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger(logger.name), "handlers", [caplog.handler])
    caplog.handler.setFormatter(logger.registered_formatter)
    logger.setLevel("INFO")

    alice = world.sign_up("alice")
    with intercepting(world, matching("PutItem"), lambda *_: 1 / 0):
        failed = alice.attempt("POST", "/v1/posts", {"text": "a marker"})

    assert failed.problem == (500, "internal")
    last = json.loads(caplog.text.splitlines()[-1])
    assert (last["route"], last["status"], last["user_id"]) == ("POST /v1/posts", 500, alice.id)
    for secret in (PASSWORD, alice.token, alice.refresh_token, "alice@example.com", "a marker"):
        assert secret not in caplog.text + failed.text


def test_the_openapi_document_lists_every_api_route(world):
    paths = world.visitor.get("/openapi.json")["paths"]
    routes = {endpoint.declared.route for endpoint in catalog.endpoints().values()}

    listed = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    assert listed == {route for route in routes if " /v1/" in route}


def test_the_docs_page_loads_nothing_from_elsewhere(world):
    page = world.visitor.get("/docs").text

    assert "SwaggerUIBundle" in page
    markup = re.sub(r"<(script|style)>.*?</\1>", "", page, flags=re.DOTALL)
    assert "http" not in markup
