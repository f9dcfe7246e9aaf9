import pytest

from kithly import clock
from tests.harness.client import Client
from tests.harness.faults import intercepting, lose_the_answer, matching, throttle


def statuses(client, count, method="GET", path="/v1/users/@ada", body=None):
    return [client.attempt(method, path, body).status for _ in range(count)]


def test_the_51st_read_in_a_minute_is_refused_by_any_container(world, ada, ben):
    world.configure(reads_per_minute=None)
    for ada.container in range(50):
        allowed = ada.get("/v1/me")

    refused = ada.attempt("GET", "/v1/feeds/home")

    assert allowed.headers["RateLimit-Policy"] == '"reads";q=50;w=60'
    assert allowed.headers["RateLimit"] == '"reads";r=0;t=60'
    assert refused.problem == (429, "rate_limited")
    assert ben.get("/v1/me")["id"] == ben.id
    world.wait(int(refused.headers["Retry-After"]))
    assert ada.get("/v1/me")["id"] == ada.id


def test_a_write_over_the_limit_does_not_happen(world, ada):
    world.configure(writes_per_minute=2)

    assert statuses(ada, 3, "POST", "/v1/posts", {"text": "Hi"}) == [201, 201, 429]
    assert len(ada.ids("/v1/users/@ada/posts")) == 2


def test_the_signed_out_are_limited_by_address_or_ipv6_subscriber(world, ada):
    world.configure(reads_per_minute=1)
    addresses = ["192.0.2.1", "192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8::2"]

    answers = [statuses(Client(world, address=each), 1)[0] for each in addresses]

    assert answers == [200, 429, 200, 200, 429]


def test_an_address_counts_as_one_whichever_port_it_comes_with(world, ada):
    world.configure(reads_per_minute=1)
    addresses = ["192.0.2.1:39870", "192.0.2.1", "[2001:db8::1]:443", "2001:db8::1:443"]

    answers = [statuses(Client(world, address=each), 1)[0] for each in addresses]

    assert answers == [200, 429, 200, 429]


def test_guesses_at_one_account_are_limited_across_addresses(world, ada):
    world.configure(sign_ins_per_minute=2)
    guess = {"login": "ada", "password": "a guess"}
    guessers = [Client(world, address=f"192.0.2.{number}") for number in range(3)]

    answers = [each.attempt("POST", "/v1/sessions", guess).status for each in guessers]

    assert answers == [401, 401, 429]


def test_the_gate_stays_one_write_unit_over_days_of_use(world, ada):
    for _ in range(120):
        world.wait(600)
        ada.get("/v1/me")

    assert ada.get("/v1/me").usage.write_units <= 2  # A sweep may fall due.
    assert len(world.stored_text()) < 2000


def test_health_and_docs_are_not_limited(world):
    world.configure(reads_per_minute=1)

    for path in ("/v1/health", "/docs", "/openapi.json"):
        assert statuses(world.visitor, 2, path=path) == [200, 200]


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
