import random

import pytest

from kithly import store
from kithly.http.items import Gate
from tests.graph.ties import set_profile
from tests.harness.faults import work_unreliably


def search(client, q, **query):
    return [card["username"] for card in client.walk("/v1/search/users", q=q, **query)]


def test_search_pages_through_matches_in_order_from_several_partitions(world, ada):
    world.users(25)
    world.settle()

    assert search(ada, "USER_1", limit=3) == sorted(["user_1", *(f"user_1{n}" for n in range(10))])
    assert len(search(world.visitor, "u", limit=7)) == 25
    partitions = {item["pk"]["S"] for item in world.runtime.table.items()}
    assert sum(each.startswith("USERNAMES#u") for each in partitions) > 1
    ada.get("/v1/search/users", q="user").assert_within(round_trips=4, read_units=60)


@pytest.mark.parametrize("q", ["zo", "@Zoe", "Zoë  Á", "ａｌｖ", "山", "alvarez 山田"])
def test_a_user_is_found_once_by_any_of_their_names(world, q):
    world.user("zoe_a", display_name="Zoë Álvarez 山田")
    world.settle()

    assert search(world.visitor, q, limit=1) == ["zoe_a"]


@pytest.mark.parametrize("q", ["da", " ", "@", "#", "ada\t0", "\0", "\U0010ffff", "ﷺ" * 100])
def test_odd_text_finds_nobody(world, ada, q):
    world.settle()

    assert search(ada, q) == []


@pytest.mark.parametrize("name", ["Zoe\ufffe", "Zoe\uffff"])
def test_a_name_with_a_character_that_sqs_refuses_is_still_found(world, name):
    world.user("someone", display_name=name)
    world.settle()

    assert search(world.visitor, name) == ["someone"]


def test_a_name_that_is_given_up_is_found_no_more(world, ada):
    world.settle()
    for name in ("grace", "ada", "hedy"):
        ada.patch("/v1/me", username=name)
    assert search(ada, "ada") == []

    work_unreliably(world, random.Random(1))

    assert search(ada, "he") == ["hedy"]
    assert world.stored_text().count('"NAME#') == 1


def test_a_batch_keeps_its_order_and_leaves_out_the_absent(world, ada, ben, cleo, dev):
    ada.follow(cleo)
    set_profile(dev, suspended=True)

    users = ada.get("/v1/users", ids=f"@cleo,{dev.id},{ada.id},nonsense,{ben.id},{cleo.id}")

    assert [user["id"] for user in users["items"]] == [cleo.id, ada.id, ben.id]
    assert ["email" in user for user in users["items"]] == [False, True, False]
    assert users["items"][0]["relationship"]["following"]
    assert ada.attempt("GET", "/v1/users", ids=",".join([ben.id] * 101)).status == 422
    assert ada.attempt("GET", "/v1/users").status == 422


def test_only_admins_look_up_an_email(world, ada):
    ben = world.user("ben", email="ben@example.com")
    assert ada.attempt("GET", "/v1/users", email="ben@example.com").problem == (403, "admins_only")

    store.commit(store.update(Gate.key(ada.id), Gate.admin.set(True), when=None))

    assert ada.ids("/v1/users", email="Ben@Example.com") == [ben.id]
    assert ada.ids("/v1/users", email="nobody@example.com") == []
