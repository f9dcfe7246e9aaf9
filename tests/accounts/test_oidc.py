import time

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from jwt.utils import base64url_decode, base64url_encode

from kithly.platform import store
from kithly.platform.http.items import Gate
from tests.harness.client import Client
from tests.harness.faults import matching, meanwhile
from tests.harness.issuer import private_key
from tests.harness.world import PASSWORD

ENDED = (401, "session_ended")
INVALID = (401, "token_invalid")


@pytest.fixture
def me(world):
    return lambda token: Client(world, token=token).attempt("GET", "/v1/me")


@pytest.mark.parametrize("algorithm", ["RS256", "ES256", "EdDSA"])
def test_a_token_acts_as_the_user_whose_external_id_is_its_subject(world, issuer, me, algorithm):
    known = world.user("known", external_id="auth0|7")
    issuer.publish("other", algorithm)

    assert me(issuer.token("auth0|7", "other", algorithm))["id"] == known.id


def test_a_user_is_created_by_whatever_they_do_first(world, issuer, me, ada):
    token = issuer.token("u-1", preferred_username="grace")

    Client(world, token=token).follow(ada)
    world.settle()

    assert (me(token)["username"], me(token)["external_id"]) == ("grace", "u-1")
    assert ada.ids(f"/v1/users/{ada.id}/followers") == [me(token)["id"]]


def test_a_user_is_never_matched_by_email_or_name(world, issuer, me):
    ada = world.user("ada", email="ada@example.com")
    claims = {"email": "ada@example.com", "email_verified": True, "preferred_username": "Ada"}

    newcomers = [me(issuer.token(sub, **claims)).json for sub in (ada.id, "@ada")]

    assert len({ada.id, *(each["id"] for each in newcomers)}) == 3
    assert all(each["username"].startswith("Ada_") and not each["email"] for each in newcomers)


@pytest.mark.parametrize("other", ["u-1", "u-2"])
def test_first_uses_that_race_make_one_user_for_each_subject(world, issuer, me, other):
    first, second = (issuer.token(sub, preferred_username="grace") for sub in ("u-1", other))

    with meanwhile(world, matching("Transact"), lambda: me(second)):
        mine = me(first)

    assert mine["external_id"] == "u-1"
    assert (mine["id"] == me(second)["id"]) == (other == "u-1")
    assert world.stored_text().count('"PROFILE#"') == len({"u-1", other})


@pytest.mark.parametrize(
    "flaw",
    [
        {"iss": "https://elsewhere.example"},
        {"iss": None},
        {"aud": "someone-else"},
        {"aud": None},
        {"exp": None},
        {"exp": "soon"},
        {"nbf": 4_000_000_000},
        {"sub": None},
        {"sub": ""},
        {"sub": "x" * 256},
        {"sub": "a\ud800"},
        {"key": private_key("a forger's", "RS256")},
        {"algorithm": "ES256"},
        {"algorithm": "HS256", "key": "k" * 32},
    ],
)
def test_a_flawed_token_is_refused_and_creates_nobody(world, issuer, me, flaw):
    assert me(issuer.token(**flaw)).problem == INVALID
    assert "PROFILE#" not in world.stored_text()


def test_an_unsigned_token_is_refused(issuer, me):
    payload = jwt.decode(issuer.token(), options={"verify_signature": False})

    assert me(jwt.encode(payload, None, "none", headers={"kid": "first"})).problem == INVALID


def test_the_issuers_clock_may_run_ahead_but_expiry_is_exact(issuer, me):
    now = int(time.time())

    assert me(issuer.token(iat=now + 30, nbf=now + 30)).status == 200
    assert me(issuer.token(exp=now - 1)).problem == (401, "token_expired")


def test_a_token_is_refused_where_oidc_is_off(world, issuer, me):
    world.configure(oidc_issuer=None, oidc_audience=None)

    assert me(issuer.token()).problem == INVALID
    assert issuer.fetches == 0


def test_a_lone_key_needs_no_id(issuer, me):
    assert me(issuer.token(key_id=None, key=private_key("first", "RS256"))).status == 200


def test_keys_are_cached_and_follow_a_rotation(world, issuer, me):
    old = issuer.token()
    assert [me(old).status, me(old).status, issuer.fetches] == [200, 200, 1]

    issuer.publish("second")
    assert me(issuer.token(key_id="second")).status == 200

    del issuer.key_set["keys"][0]
    world.wait(10 * 60 + 1)
    assert me(old).problem == INVALID


def test_made_up_key_ids_cause_one_fetch_in_ten_seconds(world, issuer, me):
    for number in range(30):
        assert (
            me(issuer.token(key_id=f"k{number}", key=private_key("first", "RS256"))).problem
            == INVALID
        )
        world.wait(0.5)

    assert me(issuer.token()).status == 200
    assert issuer.fetches == 2


def test_known_keys_outlast_an_outage_for_a_day(world, issuer, me):
    me(issuer.token())
    issuer.status = 500

    world.wait(3600)
    assert [me(issuer.token()).status, me(issuer.token()).status, issuer.fetches] == [200, 200, 2]

    world.wait(24 * 3600)
    refused = me(issuer.token())
    assert refused.problem == (503, "issuer_unavailable")

    issuer.status = 200
    world.wait(int(refused.headers["Retry-After"]))
    assert me(issuer.token()).status == 200


@pytest.mark.parametrize(
    "fault",
    [
        lambda issuer: issuer.discovery.update(issuer="https://elsewhere.example"),
        lambda issuer: issuer.discovery.update(jwks_uri="keys.json"),
        lambda issuer: issuer.key_set.update(keys=[]),
        lambda issuer: issuer.key_set.update(keys="none"),
    ],
)
def test_a_misconfigured_issuer_lets_nobody_in(issuer, me, fault):
    fault(issuer)

    assert me(issuer.token()).problem == (503, "issuer_unavailable")


def test_signing_out_ends_that_token_for_as_long_as_it_lasts(world, issuer, me):
    token, other = issuer.token(jti="1"), issuer.token(jti="2")
    Client(world, token=token).delete("/v1/sessions/current")
    assert me(other).status == 200

    world.wait(50 * 60)
    Client(world, token=other).delete("/v1/sessions/current")

    assert me(token).problem == ENDED
    assert me(issuer.token()).status == 200


def test_a_second_valid_signature_does_not_undo_a_sign_out(world, issuer, me):
    issuer.publish("curve", "ES256")
    token = issuer.token(key_id="curve", algorithm="ES256")
    signed, _, signature = token.rpartition(".")
    r, s = base64url_decode(signature)[:32], int.from_bytes(base64url_decode(signature)[32:])
    twin = base64url_encode(r + (ec.SECP256R1().group_order - s).to_bytes(32)).decode()

    Client(world, token=token).delete("/v1/sessions/current")

    assert me(f"{signed}.{twin}").problem == ENDED


def test_very_many_sign_outs_end_every_token_and_keep_the_gate_small(world, issuer, me):
    kept, *spent = (issuer.token(jti=str(number)) for number in range(52))
    for token in spent:
        Client(world, token=token).delete("/v1/sessions/current")
    world.wait(1)

    assert me(kept).problem == me(spent[-1]).problem == ENDED
    assert me(issuer.token()).usage.write_units <= 2


def test_a_suspension_holds_and_lifting_it_revives_no_token(world, issuer, service, me):
    before = issuer.token()
    me(before)

    service.patch("/v1/users/ext:u-1", suspended=True)
    world.wait(2)
    assert me(before).problem == ENDED
    assert me(issuer.token()).problem == (403, "suspended")

    service.patch("/v1/users/ext:u-1", suspended=False)
    assert me(before).problem == ENDED
    assert me(issuer.token()).status == 200


def test_a_deleted_user_is_not_let_in_or_made_again(world, issuer, me):
    gone = world.user("gone", external_id="u-1", deleted=True)
    store.commit(store.put(Gate.key(gone.id).new(barred=True)))

    assert me(issuer.token()).problem == (403, "account_deleted")
    assert world.stored_text().count('"PROFILE#"') == 1


def test_sign_up_and_public_reads_are_closed_unless_opened(world, issuer, ada):
    body = {"username": "grace", "email": "grace@example.com", "password": PASSWORD}

    assert world.visitor.attempt("POST", "/v1/users", body).problem == (403, "sign_up_closed")
    assert world.visitor.attempt("GET", "/v1/users/@ada").problem == (401, "not_signed_in")
    assert ada.get("/v1/users/@ada")["id"] == ada.id

    world.configure(sign_up="open")
    assert world.visitor.attempt("POST", "/v1/users", body).status == 201


def test_finding_the_user_costs_one_small_read(world, issuer, me):
    me(issuer.token())
    world.wait(5)

    me(issuer.token()).assert_within(round_trips=2, read_units=1.5)
