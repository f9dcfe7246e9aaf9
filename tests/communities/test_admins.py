from contextlib import nullcontext

import pytest
from typer.testing import CliRunner

from kithly_cli import target
from kithly_cli.main import app
from tests.communities.garden import GARDEN, admin, found, give, moderate, submit
from tests.harness.client import Client
from tests.harness.faults import matching, meanwhile
from tests.harness.world import PASSWORD

SERVICE_KEY = "a-service-key-that-is-long-enough"


def test_suspension_ends_every_token_at_once_and_for_good(world):
    root, first = admin(world), world.sign_up("ben")
    credentials = {"login": "ben", "password": PASSWORD}
    second = world.signed_in(world.visitor.post("/v1/sessions", **credentials))

    def statuses():
        refresh = {"refresh_token": first.refresh_token}
        return [
            *(session.attempt("GET", "/v1/me").status for session in (first, second)),
            world.visitor.attempt("POST", "/v1/sessions/refresh", refresh).status,
            world.visitor.attempt("POST", "/v1/sessions", credentials).status,
        ]

    assert root.patch("/v1/users/@ben", suspended=True)["suspended"]
    assert statuses() == [401, 401, 401, 403]
    root.patch("/v1/users/@ben", suspended=False)
    assert statuses() == [401, 401, 401, 201]
    assert world.signed_in(world.visitor.post("/v1/sessions", **credentials)).get("/v1/me")


def test_a_suspended_user_is_hidden_from_all_but_admins_until_it_is_lifted(world, ada, ben):
    found(ada, ben)
    root, paths = admin(world), ["/v1/users/@ben", f"/v1/posts/{submit(ben)}"]

    root.patch("/v1/users/@ben", suspended=True)
    world.settle()
    assert [user.attempt("GET", path).status for user in (ada, root) for path in paths] == [
        *(404, 404),
        *(200, 200),
    ]
    assert ada.ids(f"{GARDEN}/members") == [ada.id]

    root.patch("/v1/users/@ben", suspended=False)
    world.settle()
    assert all(ada.get(path) for path in paths)


def test_admin_rights_come_and_go_with_the_next_request(world, ada):
    root = admin(world)

    assert root.patch("/v1/users/@ada", role="admin")["role"] == "admin"
    assert ada.patch("/v1/users/@root", role="user")["role"] == "user"
    assert root.attempt("GET", "/v1/reports").status == 403
    assert root.get("/v1/me")["role"] == "user"


@pytest.mark.parametrize("change", [{"role": "user"}, {"suspended": True}])
def test_the_last_admin_who_can_sign_in_stays(world, change):
    root, other = admin(world), admin(world, "other")
    root.patch(f"/v1/users/{other.id}", suspended=True)

    assert root.attempt("PATCH", "/v1/users/@root", change).problem == (409, "last_admin")
    assert root.get("/v1/reports")


def test_of_two_admins_who_demote_each_other_at_once_one_stays(world):
    root, other = admin(world), admin(world, "other")

    with meanwhile(
        world, matching("Transact"), lambda: other.patch("/v1/users/@root", role="user")
    ):
        refused = root.attempt("PATCH", "/v1/users/@other", {"role": "user"})

    assert refused.problem == (409, "last_admin")
    assert other.get("/v1/reports")


def test_the_service_key_moderates_with_no_account_of_its_own(world, ada, ben):
    world.configure(service_key=SERVICE_KEY)
    service = Client(world, token=SERVICE_KEY)
    found(ada, ben)
    post_id = submit(ben)
    report_id = ada.post("/v1/reports", post_id=post_id, reason="Spam")["id"]
    world.settle()

    assert service.ids("/v1/reports") == [report_id]
    service.patch(f"/v1/reports/{report_id}", status="actioned")
    moderate(service, post_id, removed=True)
    give(service, ben, "banned")
    service.patch("/v1/users/@ben", suspended=True)

    log = service.walk(f"{GARDEN}/log")
    assert [(each["action"], each["moderator"]) for each in log] == [
        ("ban", None),
        ("remove", None),
    ]
    assert service.attempt("POST", "/v1/communities", {"name": "shed"}).status == 201
    service.delete(GARDEN)


def test_promote_makes_an_admin(world, ada, monkeypatch):
    monkeypatch.setattr(target, "connected", lambda data, stage: nullcontext())

    done, refused = (CliRunner().invoke(app, ["promote", user]) for user in ("@ADA", "@nobody"))

    assert (done.exit_code, done.output) == (0, "@ada is an admin.\n")
    assert ada.get("/v1/reports")
    assert "No such user: @nobody" in str(refused.exception)
