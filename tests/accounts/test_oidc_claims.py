import pytest

from tests.harness.client import Client
from tests.harness.issuer import AUDIENCE
from tests.harness.paths import ROOT

UUID = "7d8ca528-4931-4254-9273-ea5ee853f271"
NAME = "Grace Hopper"
EMAIL = "grace@example.com"
RANDOM = "user_"

# Each provider's claims; then the external id, the start of the username, and the display name.
PROVIDERS = {
    "Cognito access token": (
        {
            "sub": UUID,
            "aud": None,
            "client_id": AUDIENCE,
            "token_use": "access",
            "username": "grace",
        },
        (UUID, "grace", "grace"),
    ),
    "Cognito ID token": (
        {"sub": UUID, "token_use": "id", "cognito:username": "grace", "name": NAME, "email": EMAIL},
        (UUID, "grace", NAME),
    ),
    "Auth0 access token": (
        {
            "sub": "auth0|6553da60",
            "aud": [AUDIENCE, "https://tenant.auth0.com/userinfo"],
            "azp": "K1AUPhZq",
            "https://example.com/username": "grace",
            "https://example.com/name": NAME,
        },
        ("auth0|6553da60", "grace", NAME),
    ),
    "Firebase ID token": (
        {
            "sub": "Xk893u",
            "user_id": "Xk893u",
            "name": NAME,
            "firebase": {"sign_in_provider": "password"},
        },
        ("Xk893u", RANDOM, NAME),
    ),
    "Clerk session token": (
        {
            "sub": "user_2a",
            "aud": None,
            "azp": AUDIENCE,
            "sid": "sess_1",
            "username": "grace",
            "name": NAME,
        },
        ("user_2a", "grace", NAME),
    ),
    "Supabase access token": (
        {
            "sub": UUID,
            "role": "authenticated",
            "user_metadata": {"user_name": "grace", "full_name": NAME},
        },
        (UUID, "grace", NAME),
    ),
    "Entra v2.0 token": (
        {
            "sub": "AAAAAIkzqFVr",
            "oid": UUID,
            "ver": "2.0",
            "preferred_username": EMAIL,
            "name": NAME,
        },
        (UUID, RANDOM, NAME),
    ),
}


def settings_in_the_manual(provider):
    lines = (ROOT / "docs/configuration.md").read_text().splitlines()
    (row,) = (line for line in lines if line.startswith(f"| {provider} |"))
    cells = zip(("audience", "subject", "username", "name"), row.split("|")[4:-1], strict=True)
    return {f"oidc_{name}_claim": cell.strip(" `") for name, cell in cells}


@pytest.fixture
def me(world, issuer):
    return lambda **claims: Client(world, token=issuer.token(**claims)).attempt("GET", "/v1/me")


@pytest.mark.parametrize("provider", PROVIDERS)
def test_the_manuals_row_signs_in_that_providers_user(world, me, provider):
    claims, (external_id, username, display_name) = PROVIDERS[provider]
    world.configure(**settings_in_the_manual(provider))

    user = me(**claims)

    assert (user["external_id"], user["display_name"]) == (external_id, display_name)
    assert user["username"].startswith(username)
    assert me(**claims)["id"] == user["id"]
    assert EMAIL not in world.stored_text()
    assert me(**claims | dict.fromkeys(("aud", "azp", "client_id"), "other")).status == 401


@pytest.mark.parametrize("claim", ["oidc_audience_claim", "oidc_subject_claim"])
def test_a_token_without_the_chosen_claim_is_told_which(world, me, claim):
    world.configure(**{claim: "app.id"})

    for refused in (me(), me(app="text"), me(app={"id": None})):
        assert refused.problem == (401, "token_invalid")
        assert "“app.id”" in refused["detail"]


@pytest.mark.parametrize(
    "audience", [AUDIENCE[:5], f"{AUDIENCE}2", [], {AUDIENCE: 1}, [[AUDIENCE]]]
)
def test_an_audience_must_match_whole(me, audience):
    assert me(aud=audience).problem == (401, "token_invalid")


def test_a_subject_is_a_string_or_an_integer(world, me):
    world.configure(oidc_subject_claim="uid")

    assert me(uid=107)["id"] == me(uid="107", sub=None)["id"]
    assert {me(uid=each).status for each in (True, 1.5, ["107"], {}, "")} == {401}


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (" Grace\n\u202eHopper ", NAME),
        ("é" * 60, "é" * 50),
        *(
            (each, "grace")
            for each in (EMAIL, "u-1", "", "a\x00", "a\ud800", 7, {"given": "Grace"})
        ),
    ],
    ids=ascii,
)
def test_no_name_keeps_a_user_out_or_publishes_an_id(me, name, shown):
    assert me(name=name, preferred_username="grace")["display_name"] == shown


def test_sub_is_not_published_where_another_claim_is_the_subject(world, me):
    world.configure(oidc_subject_claim="uid")

    user = me(uid="7", sub="staff42", preferred_username="staff42", name="staff42")

    assert (user["username"][:5], user["display_name"]) == (RANDOM, user["username"])


def test_a_later_token_does_not_rename_a_user(me):
    me(name=NAME)

    assert me(name="Someone Else")["display_name"] == NAME
