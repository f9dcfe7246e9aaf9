"""What a stranger spends never keeps an account's owner out, and guesses stay bounded."""

from collections import Counter

import pytest
from argon2 import PasswordHasher

from tests.accounts.steps import (
    ALICE,
    WRONG,
    ask_reset,
    at,
    change_password,
    code_for,
    confirmed,
    long_code_for,
    mail_to,
    reset,
    sign_in,
)


@pytest.fixture(autouse=True)
def _default_limits(world, monkeypatch):
    world.configure(reads_per_minute=None, writes_per_minute=None, sign_ins_per_minute=None)
    monkeypatch.setattr("kithly.features.accounts.passwords._hasher", PasswordHasher(1, 8, 1))


@pytest.fixture
def alice(world):
    return confirmed(world, "alice")


def guess(world, count, login="alice", by=None):
    """From one address, or else each from its own."""
    guessers = (by or at(world, 100 + number) for number in range(count))
    return Counter(sign_in(world, login, "a guess", each).status for each in guessers)


def test_one_address_that_guesses_on_and_on_stops_only_itself(world, alice):
    assert guess(world, 120, by=at(world, 1)) == {401: 50, 429: 70}
    assert change_password(alice).status == 200

    for minute in range(12):
        world.wait(60)
        assert guess(world, 12, by=at(world, 1)) == {401: 10, 429: 2}
        assert sign_in(world, "alice", "something else", at(world, 2 + minute)).status == 201


@pytest.mark.parametrize("login", ["alice", "nobody"])
def test_guesses_from_many_addresses_are_bounded(world, alice, login):
    assert guess(world, 110, login) == {401: 100, 429: 10}
    assert guess(world, 1, f"@{login.upper()}") == {429: 1}
    world.wait(60)
    assert guess(world, 30, login) == {401: 20, 429: 10}


def test_the_owner_gets_in_while_many_addresses_guess(world, alice):
    guess(world, 101), guess(world, 101, ALICE)
    abroad = at(world, 1)

    assert sign_in(world, "alice").status == 201
    assert change_password(alice).status == 200
    assert sign_in(world, "alice", "something else", abroad).status == 429
    assert ask_reset(world, by=abroad).status == 202
    assert reset(world, code_for(world, ALICE), by=abroad).status == 201
    assert sign_in(world, "alice", "a new password", abroad).status == 201


def test_the_limit_does_not_tell_which_address_a_username_has(world, alice):
    guess(world, 101)

    assert guess(world, 1, ALICE) == guess(world, 1, "nobody@example.com") == {401: 1}


def test_a_successful_sign_in_does_not_count(world, alice):
    assert {sign_in(world).status for _ in range(60)} == {201}
    assert {sign_in(world, by=at(world, number)).status for number in range(110)} == {201}


def test_thirty_people_sign_up_behind_one_address(world):
    assert len({world.sign_up(f"pupil_{number}").id for number in range(30)}) == 30


def test_a_stolen_session_cannot_stop_a_change_of_password(world, alice):
    stolen = world.signed_in(sign_in(world))

    assert Counter(change_password(stolen, "a guess").status for _ in range(55)) == {
        403: 50,
        429: 5,
    }
    assert change_password(alice).status == 200


@pytest.mark.parametrize("owner_asks", ["before", "after"])
def test_a_strangers_resets_and_guesses_leave_the_owners_code_alone(world, alice, owner_asks):
    if owner_asks == "before":
        ask_reset(world)
        code = code_for(world, ALICE)
    stranger = at(world, 1)
    for _ in range(6):
        ask_reset(world, by=stranger)
    for _ in range(10):
        assert reset(world, "0" * 8, by=stranger).problem == WRONG
    if owner_asks == "after":
        world.settle()
        assert ask_reset(world).status == 202
        code = code_for(world, ALICE)

    assert reset(world, code).status == 201


def test_requests_that_are_refused_do_not_stop_the_owners(world, alice):
    for _ in range(50):
        ask_reset(world, by=at(world, 1)), ask_reset(world, by=at(world, 2))

    assert ask_reset(world).status == 202


def test_a_code_works_from_another_network(world, alice):
    ask_reset(world)

    assert reset(world, code_for(world, ALICE), by=at(world, 1)).status == 201


def test_many_strangers_cause_bounded_mail_and_guesses_and_the_long_code_still_works(world, alice):
    asked = Counter(ask_reset(world, by=at(world, number)).status for number in range(20))
    for number in range(5):
        reset(world, "0" * 8, by=at(world, 50 + number))

    assert asked == {202: 15, 429: 5}
    assert len(mail_to(world, ALICE)) == 1 + 15
    assert reset(world, code_for(world, ALICE)).problem == WRONG
    assert reset(world, "a" * 16).problem == WRONG
    assert reset(world, long_code_for(world, ALICE).upper()).status == 201


def test_an_ended_session_cannot_spend_its_owners_limits(world, alice):
    world.configure(reads_per_minute=1, writes_per_minute=1)
    ended = world.signed_in(sign_in(world))
    ended.delete("/v1/sessions/current")

    for ended.container in range(10):
        assert ended.attempt("GET", "/v1/me").problem == (401, "session_ended")
        ended.attempt("POST", "/v1/sessions/refresh", {"refresh_token": ended.refresh_token})

    assert ended.attempt("GET", "/v1/me").usage.write_units == 0
    assert alice.get("/v1/me")["id"] == alice.id
    assert alice.publish()
    assert alice.post("/v1/sessions/refresh", refresh_token=alice.refresh_token).status == 201
