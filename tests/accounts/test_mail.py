"""Confirming and changing an address, and resetting a password."""

from email.header import decode_header

import pytest

from kithly_local.calls import AwsError
from tests.accounts.steps import (
    ALICE,
    NEW,
    WRONG,
    ask_reset,
    change_email,
    code_for,
    confirm,
    confirmed,
    mail_to,
    reset,
    sign_in,
)
from tests.harness.faults import intercepting, matching, meanwhile, work_twice
from tests.harness.world import PASSWORD


@pytest.fixture
def alice(world):
    return confirmed(world, "alice")


def test_signing_up_mails_one_code_which_works_once(world, capsys):
    bob = world.sign_up("bob", display_name="<a href=x>Click</a>")
    work_twice(world)
    (mail,) = mail_to(world, "bob@example.com")
    code = code_for(world, "bob@example.com")

    assert code in capsys.readouterr().out
    assert code not in world.stored_text()
    assert "Click" not in mail.subject + mail.text
    assert not bob.get("/v1/me")["email_confirmed"]
    assert confirm(bob, f" {code[:4]} {code[4:]}\n")["email_confirmed"]
    assert confirm(bob, code).problem == WRONG


def test_an_address_changes_only_once_it_is_confirmed(world, alice):
    assert change_email(alice)["email"] == ALICE
    assert sign_in(world, NEW).status == 401

    assert confirm(alice, code_for(world, NEW))["email"] == NEW
    assert sign_in(world, NEW).status == 201
    assert world.sign_up("other", email=ALICE).get("/v1/me")["email"] == ALICE


def test_changing_an_address_takes_the_password(world, alice):
    assert change_email(alice, password="a guess").problem == (403, "wrong_password")
    assert mail_to(world, NEW) == []


def test_a_code_confirms_only_the_address_that_it_went_to(world, alice):
    change_email(alice)
    code = code_for(world, NEW)

    with meanwhile(
        world, matching("confirm_email", "Transact"), lambda: change_email(alice, "b@x.io")
    ):
        assert confirm(alice, code).problem == WRONG

    assert confirm(alice, code).problem == WRONG
    assert alice.get("/v1/me")["email"] == ALICE


def test_only_the_reader_of_an_address_learns_that_it_is_taken(world, alice):
    world.user("bob", email="bob@example.com", email_confirmed=True)

    free, taken = change_email(alice), change_email(alice, "bob@example.com")

    assert (free.status, free.text) == (taken.status, taken.text)
    assert confirm(alice, code_for(world, "bob@example.com")).problem == (409, "email_taken")


def test_a_reset_sets_the_password_and_ends_every_session(world, alice):
    assert ask_reset(world, ALICE.upper()).status == 202
    code = code_for(world, ALICE)

    renewed = world.signed_in(reset(world, code))

    assert renewed.get("/v1/me")["id"] == alice.id
    assert alice.attempt("GET", "/v1/me").problem == (401, "session_ended")
    assert sign_in(world).status == 401
    assert sign_in(world, password="a new password").status == 201
    assert reset(world, code).problem == WRONG


def test_a_reset_looks_the_same_whoever_has_the_address(world, alice):
    def traces(email):
        replies = [ask_reset(world, email) for _ in range(6)]
        world.settle()
        replies += [reset(world, "guess", email) for _ in range(6)]
        work = [
            [(call.operation, call.read_units, call.write_units) for call in reply.usage.calls]
            for reply in replies
        ]
        return [(reply.status, reply.text) for reply in replies], work

    assert traces(ALICE) == traces("nobody@example.com")
    assert mail_to(world, "nobody@example.com") == []
    assert "nobody@example.com" not in world.stored_text()


def test_no_reset_is_mailed_to_an_unconfirmed_address_or_a_user_with_no_password(world):
    world.sign_up("bob")
    world.user("ext", email="ext@example.com", email_confirmed=True)

    for address in ("bob@example.com", "ext@example.com"):
        assert ask_reset(world, address).status == 202
        assert not any("Reset" in mail.subject for mail in mail_to(world, address))


@pytest.mark.parametrize(("wrong_guesses", "status"), [(4, 201), (5, 422)])
def test_a_code_allows_five_guesses(world, alice, wrong_guesses, status):
    ask_reset(world)
    code = code_for(world, ALICE)
    for _ in range(wrong_guesses):
        assert reset(world, "０" * 8).problem == WRONG

    assert reset(world, code).status == status


@pytest.mark.parametrize(
    "event",
    [
        lambda world, alice: world.wait(3600),
        lambda world, alice: ask_reset(world),
        lambda world, alice: alice.put(
            "/v1/me/password", current_password=PASSWORD, new_password="x" * 8
        ),
        lambda world, alice: (change_email(alice), confirm(alice, code_for(world, NEW))),
    ],
    ids=["an hour", "a newer code", "a new password", "a new address"],
)
def test_a_reset_code_is_ended_by(world, alice, event):
    ask_reset(world)
    code = code_for(world, ALICE)

    event(world, alice)

    assert reset(world, code).problem == WRONG


def test_a_confirmation_code_resets_nothing(world, alice):
    change_email(alice, ALICE)
    code = code_for(world, ALICE)
    ask_reset(world)

    assert reset(world, code).problem == WRONG


def test_an_address_gets_five_codes_in_a_row_and_the_last_still_works(world, alice):
    *allowed, refused = (ask_reset(world) for _ in range(6))

    assert {reply.status for reply in allowed} == {202}
    assert refused.problem == (429, "too_many_codes")
    assert reset(world, code_for(world, ALICE)).status == 201
    world.wait(int(refused.headers["Retry-After"]))
    assert ask_reset(world).status == 202


@pytest.mark.parametrize(
    ("error", "sent"), [("LimitExceededException", 1), ("BadRequestException", 0)]
)
def test_mail_is_sent_again_unless_ses_will_never_take_it(world, error, sent):
    def refuse(call, proceed):
        raise AwsError(error)

    world.sign_up("bob")
    with intercepting(world, matching("SendEmail"), refuse, times=4):
        assert len(mail_to(world, "bob@example.com")) == sent


def test_the_senders_name_may_be_in_any_script(world):
    world.configure(email_from="Café, Inc <hello@example.com>")
    world.sign_up("bob")

    (mail,) = mail_to(world, "bob@example.com")

    assert decode_header(mail.sender) == [
        ("Café, Inc".encode(), "utf-8"),
        (b" <hello@example.com>", None),
    ]


def test_with_no_sender_sign_up_works_and_codes_are_refused(world):
    world.configure(email_from=None)
    bob = world.sign_up("bob")

    assert mail_to(world, "bob@example.com") == []
    assert ask_reset(world).problem == change_email(bob).problem == (403, "mail_not_configured")
