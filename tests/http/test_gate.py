import random

import pytest

from kithly.platform import clock
from tests.harness.client import Client
from tests.harness.faults import intercepting, lose_the_answer, matching, throttle


def statuses(client, count, method="GET", path="/v1/users/@ada", body=None):
    return [client.attempt(method, path, body).status for _ in range(count)]


def test_five_minutes_worth_can_be_spent_at_once_in_any_containers(world, ada, ben):
    world.configure(reads_per_minute=None)
    for ada.container in range(250):
        allowed = ada.get("/v1/me")

    refused = ada.attempt("GET", "/v1/feeds/home")

    assert allowed.headers["RateLimit-Policy"] == '"reads";q=50;w=60'
    assert allowed.headers["RateLimit"] == '"reads";r=0;t=60'
    assert refused.problem == (429, "rate_limited")
    assert ben.get("/v1/me")["id"] == ben.id
    world.wait(int(refused.headers["Retry-After"]))
    assert statuses(ada, 51) == [200] * 50 + [429]


def test_a_profile_can_be_opened_every_four_seconds(world, ada):
    world.configure(reads_per_minute=None)

    for _ in range(45):
        for part in ("", "/posts", "/followers", "/following", "/friends"):
            ada.get(f"/v1/users/@ada{part}")
        world.wait(4)


@pytest.mark.parametrize("seed", range(3))
def test_the_limit_is_a_token_bucket_whatever_the_pattern_of_use(world, ada, seed):
    world.configure(reads_per_minute=2)
    chance, tokens = random.Random(seed), 10

    for _ in range(40):
        for ada.container in range(chance.choice([1, 2, 3, 6, 14])):
            assert statuses(ada, 1) == [200 if tokens else 429]
            tokens = max(tokens - 1, 0)
        minutes = chance.choice([1, 1, 1, 1, 2, 3, 4, 5, 6])
        world.wait(60 * minutes)
        tokens = min(tokens + 2 * minutes, 10)


def test_a_caller_known_to_be_over_the_limit_costs_no_write(world, ada):
    world.configure(reads_per_minute=1)
    statuses(ada, 6)

    refused = ada.attempt("GET", "/v1/users/@ada")

    assert (refused.problem, refused.usage.write_units) == ((429, "rate_limited"), 0)
    assert refused.headers["RateLimit"] == '"reads";r=0;t=60'


def test_a_sign_out_holds_in_a_container_that_remembers_a_refusal(world):
    world.configure(reads_per_minute=1)
    alice = world.sign_up("alice")
    statuses(alice, 6, path="/v1/me")

    alice.delete("/v1/sessions/current")

    assert statuses(alice, 1, path="/v1/me") == [429]
    world.wait(60)
    assert statuses(alice, 1, path="/v1/me") == [401]


def test_a_write_over_the_limit_does_not_happen(world, ada):
    world.configure(writes_per_minute=1)

    assert statuses(ada, 7, "POST", "/v1/posts", {"text": "Hi"}) == [201] * 5 + [429] * 2
    assert len(ada.ids("/v1/users/@ada/posts")) == 5


def test_the_signed_out_are_limited_by_address_or_ipv6_subscriber(world, ada):
    world.configure(reads_per_minute=1)
    addresses = ["192.0.2.1", "192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8::2"]

    answers = [statuses(Client(world, address=each), 5)[-1] for each in addresses]

    assert answers == [200, 429, 200, 200, 429]


def test_an_address_counts_as_one_whichever_port_it_comes_with(world, ada):
    world.configure(reads_per_minute=1)
    addresses = ["192.0.2.1:39870", "192.0.2.1", "[2001:db8::1]:443", "2001:db8::1:443"]

    answers = [statuses(Client(world, address=each), 5)[-1] for each in addresses]

    assert answers == [200, 429, 200, 429]


def test_a_trusted_proxy_names_its_visitors_and_nobody_else_can(world, ada):
    def read(visitor, key):
        headers = {"Kithly-Visitor-Address": visitor} | ({"Kithly-Proxy-Key": key} if key else {})
        return world.visitor.attempt("GET", "/v1/users/@ada", headers=headers)

    key = "the-key-of-a-renderer"
    assert read("198.51.100.1", key).problem == (403, "proxy_key_invalid")
    world.configure(reads_per_minute=1, trusted_proxy_key=key)

    for visitor in ("198.51.100.1", "::ffff:198.51.100.2", "::ffff:198.51.100.3"):
        assert [read(visitor, key).status for _ in range(6)] == [200] * 5 + [429]
    assert [read(f"203.0.113.{n}", None).status for n in range(6)] == [200] * 5 + [429]
    assert read("198.51.100.9", "a-guess-at-the-kéy").problem == (403, "proxy_key_invalid")
    assert read("198.51.100.9, 10.0.0.1", key).problem == (422, "invalid")


def test_the_gate_stays_one_write_unit_over_days_of_use(world, ada):
    for _ in range(120):
        world.wait(600)
        ada.get("/v1/me")

    assert ada.get("/v1/me").usage.write_units <= 2  # A sweep may fall due.
    assert len(world.stored_text()) < 2000


def test_health_and_docs_are_not_limited(world):
    world.configure(reads_per_minute=1)

    for path in ("/v1/health", "/docs", "/openapi.json"):
        assert statuses(world.visitor, 6, path=path) == [200] * 6


@pytest.mark.parametrize("fault", [throttle, lose_the_answer])
@pytest.mark.parametrize("path", ["/v1/feeds/home", "/v1/health"])
def test_a_struggling_store_gives_503_within_3_s(world, ada, fault, path):
    assert ada.token
    began = clock.now()

    with intercepting(world, lambda call: call.service == "dynamodb", fault, times=1000):
        refused = ada.attempt("GET", path)

    assert (refused.problem, refused.headers["Retry-After"]) == ((503, "busy"), "1")
    assert clock.now() - began < 1500  # Leaves 1.5 s for a last attempt to time out.


def test_a_brief_throttle_goes_unnoticed(world, ada):
    with intercepting(world, matching("get_me", "Item"), throttle, times=3):
        assert ada.get("/v1/me")["id"] == ada.id
