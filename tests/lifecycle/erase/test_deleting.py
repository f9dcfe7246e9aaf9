import pytest

from kithly.features.accounts import account_status
from tests.accounts.conftest import issuer, service  # noqa: F401 (fixtures)
from tests.harness.client import Client
from tests.harness.world import PASSWORD
from tests.lifecycle.erase.lives import finish
from tests.notifications.steps import like, told


def status(viewer, path):
    return viewer.attempt("GET", path).status


def test_an_account_with_a_password_needs_it(world):
    eve = world.sign_up("eve")

    assert eve.attempt("DELETE", "/v1/me").problem == (422, "invalid")
    assert eve.attempt("DELETE", "/v1/me", {"password": "guess"}).problem == (403, "wrong_password")
    assert status(eve, "/v1/me") == 200


def test_every_way_in_closes_at_once_and_the_email_is_free_but_not_the_name(world):
    def post(path, **body):
        return world.visitor.attempt("POST", path, body)

    eve = world.sign_up("eve")

    assert eve.delete("/v1/me", password=PASSWORD).status == 204

    assert status(eve, "/v1/me") == 401
    assert post("/v1/sessions/refresh", refresh_token=eve.refresh_token).status == 401
    assert post("/v1/sessions", login="eve", password=PASSWORD).status == 401
    heir = world.sign_up("heir", email="EVE@example.com")
    finish(world)
    again = post("/v1/users", username="Eve", email="other@example.com", password=PASSWORD)
    assert again.problem == (409, "username_taken")
    assert post("/v1/sessions", login="eve@example.com", password=PASSWORD)["user"]["id"] == heir.id


def test_everything_is_hidden_before_any_worker_runs(world, ada, ben):
    ben.follow(ada)
    ada.follow(ben)
    post_id, theirs = ada.publish("#tag"), ben.publish()
    like(ada, theirs)
    ada.publish(parent_id=theirs)
    world.settle()

    ada.delete("/v1/me")
    world.wait(2)

    assert status(ben, "/v1/users/@ada") == status(ben, f"/v1/posts/{post_id}") == 404
    assert ben.feed() == ben.ids("/v1/feeds/latest") == [theirs]
    assert ben.ids(f"/v1/users/{ben.id}/followers") == ben.ids(f"/v1/posts/{theirs}/likes") == []
    assert ben.ids("/v1/search/users", q="ada") == told(ben) == []


def test_no_path_runs_through_a_deleted_account_and_counts_match_lists(world, ada, ben, cleo):
    ada.follow(ben)
    ben.follow(cleo)
    world.settle()
    assert ada.get(f"/v1/users/{cleo.id}/distance")["distance"] == 2

    ben.delete("/v1/me")
    world.wait(2)

    assert ada.get(f"/v1/users/{cleo.id}/distance")["distance"] is None
    world.settle()
    assert ada.ids(f"/v1/users/{ada.id}/following") == []
    assert ada.counts()["following"] == cleo.counts()["followers"] == 0
    assert ada.get("/v1/me/network")["second_degree"] == 0


def test_only_admins_delete_others_and_may_repeat_it(world, ada, ben, cleo):
    account_status.change(ada.id, admin=True)
    account_status.change(ben.id, suspended=True)

    assert cleo.attempt("DELETE", "/v1/users/@ada").problem == (403, "admins_only")
    assert ada.attempt("DELETE", f"/v1/users/{'0' * 16}").status == 404
    assert ada.delete("/v1/users/@ben").status == ada.delete("/v1/users/@ben").status == 204
    assert ada.attempt("PATCH", "/v1/users/@ben", {"suspended": False}).status == 404
    assert status(ada, "/v1/users/@ben") == 404


def test_the_last_admin_stays(world, ada, ben, service):  # noqa: F811
    for admin in (ada, ben):
        account_status.change(admin.id, admin=True)

    ben.delete("/v1/me")

    assert ada.attempt("DELETE", "/v1/me").problem == (409, "last_admin")
    assert service.attempt("DELETE", "/v1/users/@ada").problem == (409, "last_admin")
    assert ada.get("/v1/me")["role"] == "admin"


def test_an_external_user_does_not_come_back_unasked(world, service, issuer):  # noqa: F811
    Client(world, token=issuer.token("107")).get("/v1/me")

    service.delete("/v1/users/ext:107")
    finish(world)

    assert status(Client(world, token=issuer.token("107")), "/v1/me") == 403
    assert service.attempt("POST", "/v1/users/ext:107/tokens").status == 404


class TestASoleOwner:
    @pytest.fixture(autouse=True)
    def _club(self, ada):
        ada.post("/v1/communities", name="club")

    def owners(self, viewer):
        return viewer.ids("/v1/communities/club/members", role="owner")

    def join(self, *users):
        for user in users:
            user.put("/v1/communities/club/membership")

    def test_is_followed_by_a_moderator_and_then_by_the_oldest_member(
        self, world, ada, ben, cleo, dev
    ):
        self.join(ben, cleo, dev)
        ada.put(f"/v1/communities/club/members/{dev.id}", role="moderator")

        for leaver, heir in [(ada, dev), (dev, ben)]:
            world.settle()
            leaver.delete("/v1/me")
            world.settle()
            assert self.owners(cleo) == [heir.id]

        assert ben.get("/v1/communities/club/log")["items"][0]["action"] == "make_owner"
        assert ben.get("/v1/communities/club")["counts"]["members"] == 2

    def test_is_not_followed_by_a_co_owner_who_leaves_too(self, world, ada, ben, cleo):
        self.join(ben, cleo)
        ada.put(f"/v1/communities/club/members/{ben.id}", role="owner")

        ada.delete("/v1/me"), ben.delete("/v1/me")
        finish(world)

        assert self.owners(cleo) == [cleo.id]

    def test_takes_a_deserted_community_along(self, world, ada, ben):
        ada.publish(community="club", title="Mine")

        ada.delete("/v1/me")
        finish(world)

        assert status(ben, "/v1/communities/club") == 404

    def test_leaves_other_peoples_posts_for_an_admin_to_find_an_owner(self, world, ada, ben, dev):
        account_status.change(dev.id, admin=True)
        self.join(ben)
        post_id = ben.publish(community="club", title="Theirs")
        ben.delete("/v1/communities/club/membership")

        ada.delete("/v1/me")
        finish(world)
        assert self.owners(ben) == []
        self.join(ben)
        dev.put(f"/v1/communities/club/members/{ben.id}", role="owner")
        world.settle()

        assert self.owners(ben) == [ben.id]
        assert status(ben, f"/v1/posts/{post_id}") == 200
