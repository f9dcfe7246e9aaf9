import pytest

from tests.accounts.steps import confirmed
from tests.harness.faults import intercepting, lose_the_answer, matching, meanwhile
from tests.harness.world import PASSWORD


def sign_up(world, **fields):
    body = {"username": "alice", "email": "alice@example.com", "password": PASSWORD} | fields
    return world.visitor.attempt("POST", "/v1/users", body)


def test_signing_up_starts_a_session(world):
    session = sign_up(world, display_name="Alice A.")

    assert (session.status, session["expires_in"]) == (201, 900)
    me = world.signed_in(session).get("/v1/me")
    assert me.json == session["user"]
    assert (me["display_name"], me["email"], me["role"]) == (
        "Alice A.",
        "alice@example.com",
        "user",
    )


def test_the_password_is_stored_only_as_an_argon2id_hash(world):
    sign_up(world)

    assert "$argon2id$" in world.stored_text()
    assert PASSWORD not in world.stored_text()


def test_names_and_emails_are_unique_whatever_their_case(world):
    confirmed(world, "alice")

    assert sign_up(world, username="ALICE", email="b@example.com").problem == (
        409,
        "username_taken",
    )
    assert sign_up(world, username="bob", email="Alice@Example.com").problem == (409, "email_taken")
    assert sign_up(world, username="bob", email="b@example.com").status == 201


def test_of_two_who_take_one_name_at_once_one_wins(world):
    with meanwhile(world, matching("TransactWriteItems"), lambda: world.sign_up("Alice")):
        loser = sign_up(world, email="other@example.com")

    assert loser.problem == (409, "username_taken")
    assert world.visitor.get("/v1/users/@alice")["username"] == "Alice"


def test_a_sign_up_whose_write_times_out_still_succeeds_once(world):
    with intercepting(world, matching("TransactWriteItems"), lose_the_answer):
        assert sign_up(world).status == 201


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("username", "аlice"),
        ("username", "al"),
        ("username", "a" * 31),
        ("username", "alice\n"),
        ("email", "alice"),
        ("email", "alice@example.com\nBcc: x@example.com"),
        ("password", "seven77"),
        ("password", "p" * 257),
        ("display_name", "\u3164"),
        ("display_name", "two\nlines"),
        ("role", "admin"),
    ],
)
def test_a_bad_field_is_refused_by_name(world, field, value):
    refused = sign_up(world, **{field: value})

    assert refused.status == 422
    assert [error["field"] for error in refused["errors"]] == [field]


def test_closing_sign_up_also_closes_public_reads(world, ada):
    world.configure(sign_up="closed")

    assert sign_up(world).problem == (403, "sign_up_closed")
    assert world.visitor.attempt("GET", "/v1/users/@ada").status == 401
    assert ada.get("/v1/users/@ada")["id"] == ada.id
