"""CORS under `kithly serve`, which stands in for the gateway's."""

import asyncio

import httpx
import pytest

from kithly_local import server

APP, OTHER = "https://app.example.com", "https://app.example.com.evil.example"
ALLOWED = "access-control-allow-origin"


def browser(world, origins, origin):
    world.configure(cors_origins=origins)
    transport = httpx.ASGITransport(server.application(world.runtime, "key"))
    client = httpx.AsyncClient(
        transport=transport, base_url="http://127.0.0.1", headers={"Origin": origin}
    )
    return lambda *request, **options: asyncio.run(client.request(*request, **options))


def preflight(client):
    asking = {
        "Access-Control-Request-Method": "PATCH",
        "Access-Control-Request-Headers": "authorization,content-type,idempotency-key",
    }
    return client("OPTIONS", "/v1/me", headers=asking)


@pytest.mark.parametrize(
    ("origins", "answer"), [(f"http://localhost:5173, {APP}", APP), ("*", "*")]
)
def test_a_named_origin_may_call_and_can_read_errors_and_limits(world, origins, answer):
    client = browser(world, origins, APP)

    asked, refused = preflight(client), client("GET", "/v1/me")

    assert asked.is_success
    assert asked.headers[ALLOWED] == refused.headers[ALLOWED] == answer
    assert refused.status_code == 401
    assert "Retry-After" in refused.headers["access-control-expose-headers"]
    assert "access-control-allow-credentials" not in asked.headers


@pytest.mark.parametrize("origins", [None, APP])
def test_any_other_origin_is_allowed_nothing(world, origins):
    client = browser(world, origins, OTHER)

    assert ALLOWED not in preflight(client).headers
    assert ALLOWED not in client("GET", "/v1/health").headers
