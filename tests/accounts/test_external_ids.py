"""An external id is often an email, so it is private, and goes when its account does."""

import time
import zipfile
from base64 import urlsafe_b64encode

import pytest

from kithly.features.accounts import account_status
from kithly.model.profiles import Profile
from kithly.platform import store
from kithly.platform.http.items import Gate
from kithly_local.runtime import Runtime
from tests.harness.client import Client
from tests.harness.commands import commands_on
from tests.harness.walk import Name, Walk
from tests.lifecycle.erase.lives import finish

ADDRESS = "zelda.quill@corp.example"
REFERENCE = f"ext:{ADDRESS}"
DELETED = (403, "account_deleted")


@pytest.fixture
def kithly(world, monkeypatch):
    return commands_on(world, monkeypatch)


def me(world, token):
    return Client(world, token=token).attempt("GET", "/v1/me")


def erased_in_format_1(world):
    gone = world.user("user_zelda_quill", external_id=ADDRESS)
    tombstone = Profile.deleted.set(True), Profile.external_id.remove()
    store.commit(
        store.update(Profile.key(gone.id), *tombstone, when=None),
        store.put(Gate.key(gone.id).new(barred=True)),
    )
    finish(world)


def backed_up(kithly, path):
    assert kithly("backup", path)[0] == 0
    return zipfile.ZipFile(path).read("facts.jsonl").decode().lower()


def test_no_operation_tells_others_that_an_external_id_exists(world, ada):
    world.user("pseudonym", external_id=ADDRESS).publish()
    ada.post("/v1/communities", name="garden")
    world.settle()
    hidden = Name("user", REFERENCE, "ext:nobody@corp.example")
    names = [hidden, Name("community", "garden"), Name("word", "x"), Name("object", "0" * 32)]

    for caller in (world.visitor, ada):
        assert caller.attempt("GET", f"/v1/users/{REFERENCE}").problem == (404, "not_found")
        walk = Walk(caller, names, hidden=[hidden], only=lambda title: title != "DELETE /v1/me")
        assert walk.told_apart == set()


def test_it_resolves_for_its_user_admins_the_service_key_and_commands(world, service, ada, kithly):
    zelda = world.user("pseudonym", external_id=ADDRESS)
    account_status.change(ada.id, admin=True)

    for caller in (zelda, ada, service):
        assert caller.get(f"/v1/users/{REFERENCE}")["id"] == zelda.id
    assert me(world, kithly("token", REFERENCE)[1].strip())["id"] == zelda.id


def test_a_setting_opens_it_to_everyone(world):
    zelda = world.user("pseudonym", external_id=ADDRESS)
    world.configure(public_external_ids=True)

    assert world.visitor.get(f"/v1/users/{REFERENCE}")["id"] == zelda.id


@pytest.mark.parametrize("external_id", ["https://id.example/people/7?x=1", "a,b ü"])
def test_any_id_can_be_written_in_base64(service, external_id):
    reference = "ext64:" + urlsafe_b64encode(external_id.encode()).decode()

    user = service.put(f"/v1/users/{reference}")

    assert user["external_id"] == external_id
    assert service.post(f"/v1/users/{reference.rstrip('=')}/tokens")["user"]["id"] == user["id"]
    assert service.ids("/v1/users", ids=f"{reference},ext64:é,ext64:_w") == [user["id"]]


@pytest.mark.parametrize(
    ("sub", "preferred"), [(ADDRESS, None), ("zelda", None), ("zelda", "zelda"), ("u-1", ADDRESS)]
)
def test_no_username_is_made_from_a_subject_or_an_address(world, issuer, sub, preferred):
    user = me(world, issuer.token(sub, preferred_username=preferred))

    assert "zelda" not in user["username"] + user["display_name"]


def test_nor_by_the_service_key_or_an_import(world, service, kithly, tmp_path):
    (edges := tmp_path / "edges.txt").write_text("zelda@a.example zelda@b.example\n")
    code, printed = kithly("import", "edges", edges, "--header-rows=0")
    assert code == 0, printed

    for reference in (REFERENCE, "ext:zelda@a.example", "ext:zelda@b.example"):
        assert "zelda" not in service.put(f"/v1/users/{reference}")["username"]


@pytest.mark.parametrize("username", ["user_zelda_quill", "ZeldaQuill"])
def test_erasure_leaves_neither_the_id_nor_a_name_made_from_it(
    world, service, kithly, tmp_path, username
):
    service.put(f"/v1/users/{REFERENCE}", username=username)

    assert service.delete(f"/v1/users/{REFERENCE}").status == 204
    finish(world)

    assert service.delete(f"/v1/users/{REFERENCE}").status == 204
    assert "zelda" not in world.stored_text().lower() + backed_up(kithly, tmp_path / "backup.zip")


def test_a_name_that_the_user_chose_stays_reserved(world, service):
    service.put(f"/v1/users/{REFERENCE}", username="nightowl")
    service.delete(f"/v1/users/{REFERENCE}")

    assert service.attempt("PUT", "/v1/users/ext:2", {"username": "nightowl"}).status == 409


def test_a_backup_leaves_out_what_format_1_kept_of_an_erased_account(
    world, issuer, kithly, tmp_path, ada
):
    erased_in_format_1(world)

    assert "zelda" not in backed_up(kithly, tmp_path / "backup.zip")

    world.runtime = Runtime()
    assert kithly("restore", tmp_path / "backup.zip")[0] == 0
    assert me(world, issuer.token(ADDRESS)).problem == DELETED
    assert "user_" not in world.stored_text().replace("user_id", "")


def test_rebuild_removes_it_from_the_table(world, issuer, kithly):
    erased_in_format_1(world)
    living = world.user("user_7", external_id="7")
    assert me(world, issuer.token(ADDRESS)).problem == DELETED

    assert kithly("rebuild")[0] == 0

    assert "zelda" not in world.stored_text()
    assert me(world, issuer.token(ADDRESS)).problem == DELETED
    assert me(world, issuer.token("7"))["id"] == living.id


def test_an_import_does_not_bring_a_deleted_account_back(world, service, kithly, tmp_path):
    (edges := tmp_path / "edges.txt").write_text("1 2\n")
    kithly("import", "edges", edges)
    service.delete("/v1/users/ext:1")

    assert kithly("import", "edges", edges)[0] == 0
    assert service.attempt("GET", "/v1/users/ext:1").status == 404


@pytest.mark.parametrize("claims", [{}, {"iat": None}])
def test_a_suspended_users_fresh_token_is_told_why(world, issuer, service, claims):
    me(world, issuer.token())
    service.patch("/v1/users/ext:u-1", suspended=True)
    world.wait(2)

    assert me(world, issuer.token(**claims)).problem == (403, "suspended")


def test_a_deleted_user_starts_anew_only_by_signing_in_again(world, issuer):
    signed_in_at = int(time.time())
    before = issuer.token(auth_time=signed_in_at)
    old = me(world, before)
    Client(world, token=before).delete("/v1/me")

    for _ in range(2):  # While a container remembers whose the id was, and after.
        assert me(world, issuer.token()).problem == DELETED
        assert me(world, issuer.token(auth_time=signed_in_at)).problem == DELETED
        world.wait(5)
    new = me(world, issuer.token(auth_time=int(time.time())))
    finish(world)

    assert new["id"] != old["id"]
    assert me(world, issuer.token())["id"] == new["id"]
    assert me(world, before).problem == (401, "session_ended")


@pytest.mark.parametrize("in_format_1", [False, True])
def test_the_service_key_starts_a_new_empty_account(world, service, in_format_1):
    if in_format_1:
        erased_in_format_1(world)
    else:
        service.put(f"/v1/users/{REFERENCE}", bio="Before")
        service.delete(f"/v1/users/{REFERENCE}")

    new = service.put(f"/v1/users/{REFERENCE}")
    finish(world)

    assert (new["bio"], new["external_id"]) == ("", ADDRESS)
    assert (
        world.signed_in(service.post(f"/v1/users/{REFERENCE}/tokens")).get("/v1/me").json
        == new.json
    )
