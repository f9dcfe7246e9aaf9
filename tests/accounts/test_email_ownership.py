"""An address belongs to whoever confirms it, and hears of changes to its account."""

import pytest

from tests.accounts.steps import (
    ALICE,
    NEW,
    WRONG,
    ask_reset,
    change_email,
    change_password,
    code_for,
    confirm,
    confirmed,
    long_code_for,
    mail_to,
    reset,
    sign_in,
)
from tests.harness.faults import matching, meanwhile, work_twice
from tests.harness.world import PASSWORD
from tests.lifecycle.erase.lives import finish, kinds_naming


def sign_up(world, username, email):
    body = {"username": username, "email": email, "password": PASSWORD}
    return world.visitor.attempt("POST", "/v1/users", body)


def move(world, user, email):
    change_email(user, email)
    assert confirm(user, code_for(world, email))["email"] == email


def test_a_strangers_claim_stops_nobody_from_signing_up(world):
    squatter = world.sign_up("squatter", email=ALICE)

    alice = world.sign_up("alice")

    assert sign_in(world)["user"]["id"] == alice.id
    assert confirm(alice, code_for(world, ALICE))["email_confirmed"]
    assert sign_in(world)["user"]["id"] == alice.id
    ask_reset(world)
    assert reset(world, code_for(world, ALICE))["user"]["id"] == alice.id
    assert sign_in(world).status == 401
    assert sign_in(world, "squatter")["user"]["id"] == squatter.id
    assert sign_up(world, "another", ALICE).problem == (409, "email_taken")


def test_a_later_claim_does_not_take_an_unconfirmed_address_away(world):
    alice = world.sign_up("alice")
    for name in ("one", "two"):
        world.sign_up(name, email=ALICE, password="the stranger's own")

    assert sign_in(world)["user"]["id"] == alice.id


def test_a_strangers_claim_stops_no_change_of_address(world):
    world.sign_up("squatter", email=NEW)
    alice = confirmed(world, "alice")

    move(world, alice, NEW)

    assert sign_in(world, NEW)["user"]["id"] == alice.id


def test_a_strangers_claim_does_not_stop_the_service_key(world, service):
    world.sign_up("squatter", email=ALICE)

    user_id = service.put("/v1/users/ext:1", email=ALICE)["id"]

    assert service.ids("/v1/users", email=ALICE) == [user_id]
    assert sign_up(world, "another", ALICE).problem == (409, "email_taken")


@pytest.mark.parametrize("owner_confirms", [True, False])
@pytest.mark.parametrize("order", [("alice", "squatter"), ("squatter", "alice")])
def test_a_claimant_who_leaves_takes_nothing_along(world, order, owner_confirms):
    users, codes = {}, {}
    for name in order:
        users[name], codes[name] = world.sign_up(name, email=ALICE), code_for(world, ALICE)
    if owner_confirms:
        confirm(users["alice"], codes["alice"])

    users["squatter"].delete("/v1/me", password=PASSWORD)

    assert sign_in(world)["user"]["id"] == users["alice"].id
    assert "EmailClaim" not in kinds_naming(world, users["squatter"])


def test_of_two_who_confirm_at_once_one_owns_the_address(world):
    first, first_code = world.sign_up("first", email=ALICE), code_for(world, ALICE)
    second, second_code = world.sign_up("second", email=ALICE), code_for(world, ALICE)

    with meanwhile(world, matching("Transact"), lambda: confirm(first, first_code)):
        assert confirm(second, second_code).problem == (409, "email_taken")

    assert sign_in(world)["user"]["id"] == first.id


def test_spaces_around_an_address_are_dropped(world):
    assert sign_up(world, "ann", " ann@example.com ")["user"]["email"] == "ann@example.com"


def test_a_domain_in_any_script_is_one_address_however_it_is_written(world):
    punycode = "ann@xn--bcher-kva.example"
    ann = world.sign_up("ann", email="ann@bücher.example")

    assert confirm(ann, code_for(world, punycode))["email"] == "ann@bücher.example"
    for spelling in (punycode, "ANN@BÜCHER.example", "ann@bu\u0308cher.example"):
        assert sign_in(world, spelling)["user"]["id"] == ann.id
        assert sign_up(world, "other", spelling).problem == (409, "email_taken")


def test_an_address_that_is_now_refused_still_serves_the_account_that_has_it(world):
    assert sign_up(world, "ann", "ann..lee@example.com").status == 422
    assert ask_reset(world, "ann..lee@example.com").status == 202
    assert sign_up(world, "ann", "ann@corp.local").status == 201


def test_a_new_password_is_told_once_to_the_address(world):
    change_password(confirmed(world, "alice"))
    work_twice(world)
    ask_reset(world)
    reset(world, code_for(world, ALICE))

    subjects = [mail.subject for mail in mail_to(world, ALICE)]

    assert subjects.count("Your password was changed") == 2


def test_the_old_address_can_undo_a_change_for_a_week(world):
    alice = confirmed(world, "alice")
    move(world, alice, NEW)
    code = long_code_for(world, ALICE)
    intruder = world.signed_in(change_password(alice))
    world.wait(6.9 * 24 * 3600)

    assert reset(world, code, NEW).problem == WRONG
    assert reset(world, code[:16] + "0" * 16).problem == WRONG
    assert reset(world, code)["user"]["email"] == ALICE

    renewal = {"refresh_token": intruder.refresh_token}
    assert world.visitor.attempt("POST", "/v1/sessions/refresh", renewal).status == 401
    assert sign_in(world, "alice", "something else").status == 401
    assert sign_in(world, ALICE, "a new password")["user"]["id"] == alice.id
    assert reset(world, code).problem == WRONG


def test_after_a_week_it_cannot(world):
    move(world, confirmed(world, "alice"), NEW)
    code = long_code_for(world, ALICE)
    world.wait(7 * 24 * 3600)

    assert reset(world, code).problem == WRONG


@pytest.mark.parametrize("intruder_is_first", [True, False])
def test_an_intruder_who_moves_twice_cannot_outlast_the_undoing(world, intruder_is_first):
    alice = confirmed(world, "alice")
    move(world, alice, NEW)
    move(world, alice, "third@example.com")
    owners, intruders = long_code_for(world, ALICE), long_code_for(world, NEW)
    if intruder_is_first:
        assert reset(world, intruders, NEW).status == 201

    assert reset(world, owners)["user"]["email"] == ALICE
    assert reset(world, intruders, NEW).problem == WRONG


def test_nor_one_who_moves_again_during_it(world):
    alice = confirmed(world, "alice")
    move(world, alice, NEW)
    owners = long_code_for(world, ALICE)
    change_email(alice, "third@example.com")
    code = code_for(world, "third@example.com")

    with meanwhile(world, matching("reset", "Transact"), lambda: confirm(alice, code)):
        assert reset(world, owners).problem == (503, "busy")

    intruders = long_code_for(world, NEW)
    assert reset(world, owners)["user"]["email"] == ALICE
    assert reset(world, intruders, NEW).problem == WRONG


def test_an_address_that_was_never_confirmed_gets_no_way_into_the_account(world):
    alice = world.sign_up("alice", email="typo@example.com")
    world.settle()

    move(world, alice, ALICE)

    assert len(mail_to(world, "typo@example.com")) == 1


def test_erasure_takes_the_old_address_too(world):
    alice = confirmed(world, "alice")
    move(world, alice, NEW)
    code = long_code_for(world, ALICE)

    alice.delete("/v1/me", password=PASSWORD)

    assert reset(world, code).problem == WRONG
    finish(world)
    assert "@example.com" not in world.stored_text()
