import pytest

from tests.e2e.client import eventually


def test_a_follow_shows_on_both_sides_until_it_is_undone(ada, ben):
    assert ada.put(f"{ben.path}/follow")["following"]
    assert ada.ids(f"{ada.path}/following") == [ben.id]
    ben.sees(ada.id, f"{ben.path}/followers")

    ada.delete(f"{ben.path}/follow")
    assert not ada.get(f"{ben.path}/relationship")["following"]


def test_a_private_account_approves_and_removes_a_follower(ada, ben):
    ben.patch("/v1/me", private=True)
    assert ada.put(f"{ben.path}/follow")["requested"]
    ben.sees(ada.id, "/v1/me/follow-requests")

    assert ben.put(f"/v1/me/followers/{ada.id}")["followed_by"]
    ben.delete(f"/v1/me/followers/{ada.id}")
    assert not ada.get(f"{ben.path}/relationship")["following"]


def test_an_account_that_turns_public_admits_those_who_wait(ada, ben):
    ben.patch("/v1/me", private=True)
    ada.put(f"{ben.path}/follow")
    ben.sees(ada.id, "/v1/me/follow-requests")

    ben.patch("/v1/me", private=False)
    ben.sees(ada.id, f"{ben.path}/followers")


def test_a_friendship_is_asked_for_accepted_and_ended(ada, ben):
    ada.put(f"{ben.path}/friend")
    ben.sees(ada.id, "/v1/me/friend-requests")
    ben.put(f"{ada.path}/friend")
    ada.sees(ben.id, f"{ada.path}/friends")

    ben.delete(f"{ada.path}/friend")
    assert not ada.get(f"{ben.path}/relationship")["friend"]


@pytest.mark.parametrize("action", ["block", "mute"])
def test_blocks_and_mutes_are_listed_until_they_are_undone(ada, ben, action):
    ada.put(f"{ben.path}/{action}")
    ada.sees(ben.id, f"/v1/me/{action}s")

    ada.delete(f"{ben.path}/{action}")
    assert ada.ids(f"/v1/me/{action}s") == []


def test_a_friend_of_a_friend_is_two_steps_away(ada, ben, cleo):
    def suggested():
        return [each["user"]["id"] for each in ada.items("/v1/me/suggestions/users")]

    ada.befriend(ben)
    ben.befriend(cleo)

    ada.sees(ben.id, f"{cleo.path}/mutuals")
    eventually(lambda: ada.get(f"{cleo.path}/distance")["distance"] == 2, "a distance of 2")
    eventually(lambda: ada.get("/v1/me/network")["second_degree"] == 1, "a second degree")
    eventually(lambda: cleo.id in suggested(), "a suggestion")
    assert ada.items("/v1/me/distances", to=cleo.id) == [{"user_id": cleo.id, "distance": 2}]
    (introducer,) = ada.get("/v1/me/introductions", to=cleo.id)["introducers"]
    assert introducer["user"]["id"] == ben.id
