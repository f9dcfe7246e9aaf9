import pytest

from tests.harness.client import Client
from tests.harness.faults import matching, meanwhile
from tests.harness.world import PASSWORD

ENDED = (401, "session_ended")


@pytest.fixture
def alice(world):
    return world.sign_up("alice")


def sign_in(world, login="alice", password=PASSWORD):
    return world.visitor.attempt("POST", "/v1/sessions", {"login": login, "password": password})


def refresh(client):
    return client.attempt("POST", "/v1/sessions/refresh", {"refresh_token": client.refresh_token})


def change_password(client, current=PASSWORD):
    body = {"current_password": current, "new_password": "something else"}
    return client.attempt("PUT", "/v1/me/password", body)


@pytest.mark.parametrize("login", ["ALICE", "Alice@Example.com"])
def test_one_signs_in_by_username_or_email(world, alice, login):
    assert sign_in(world, login)["user"]["id"] == alice.id


def test_a_wrong_password_and_an_unknown_login_look_the_same(world, alice):
    wrong, unknown = sign_in(world, password="not the one"), sign_in(world, "nobody")

    assert wrong.problem == (401, "wrong_credentials")
    assert wrong.json == unknown.json


def test_signing_out_ends_that_session_at_once_and_no_other(world, alice):
    other = world.signed_in(sign_in(world))

    alice.delete("/v1/sessions/current")

    assert alice.attempt("GET", "/v1/me").problem == ENDED
    assert alice.attempt("POST", "/v1/posts", {"text": "a marker"}).problem == ENDED
    assert refresh(alice).problem == ENDED
    assert "a marker" not in world.stored_text()
    assert other.get("/v1/me")["id"] == alice.id


def test_changing_the_password_ends_every_earlier_token(world, alice):
    other = world.signed_in(sign_in(world))

    renewed = world.signed_in(change_password(alice))

    assert other.attempt("GET", "/v1/me").problem == ENDED
    assert refresh(other).problem == ENDED
    assert renewed.get("/v1/me")["id"] == alice.id
    assert sign_in(world).status == 401
    assert sign_in(world, password="something else").status == 201


def test_changing_the_password_takes_the_current_one(alice):
    assert change_password(alice, "a guess").problem == (403, "wrong_password")


def test_a_sign_in_that_races_a_password_change_fails(world, alice):
    with meanwhile(world, matching("sign_in", "Transact"), lambda: change_password(alice)):
        assert sign_in(world).status == 401


def test_an_expired_access_token_is_replaced_by_refreshing(world, alice):
    world.wait(15 * 60 + 1)

    assert alice.attempt("GET", "/v1/me").problem == (401, "token_expired")
    assert world.signed_in(refresh(alice)).get("/v1/me")["id"] == alice.id


def test_a_refresh_can_be_retried_for_30_seconds(world, alice):
    refresh(alice)
    world.wait(29)

    assert refresh(world.signed_in(refresh(alice))).status == 201


def test_reusing_a_refresh_token_later_ends_the_session(world, alice):
    renewed = world.signed_in(refresh(alice))
    world.wait(31)

    assert refresh(alice).problem == ENDED
    assert renewed.attempt("GET", "/v1/me").problem == ENDED


def test_a_refresh_token_lasts_30_days(world, alice):
    world.wait(30 * 24 * 3600 + 1)

    assert refresh(alice).problem == (401, "token_expired")


def test_one_kind_of_token_does_not_pass_for_the_other(world, alice):
    as_access = Client(world, token=alice.refresh_token).attempt("GET", "/v1/users/@alice")
    alice.refresh_token = alice.token

    assert as_access.problem == refresh(alice).problem == (401, "token_invalid")
