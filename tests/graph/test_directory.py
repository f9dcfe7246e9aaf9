import random

import pytest

from kithly.features.graph.items import UserName
from kithly.platform import store
from kithly.platform.http.items import Gate
from kithly.platform.store.model import model_of
from tests.graph.ties import block, set_profile
from tests.harness.commands import commands_on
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


@pytest.mark.parametrize(
    ("name", "queries"),
    [
        ("🌸Hana", ["hana", "🌸", "🌸h"]),
        ("Łukasz Søren", ["lukasz", "łuk", "soren", "lukasz so"]),
        ("Lukasz", ["Łukasz"]),
        ("Pat O’Neil", ["o'neil", "o’neil", "oneil", "neil", "pat o'n"]),
        ("O'Neil", ["o’neil", "oʼneil", "o'"]),
        ("Jean-Luc (he/him)", ["jean luc", "jean–luc", "luc"]),
        ("Işık Đặng Æsa", ["isik", "dang", "aesa"]),
        ("✨ʜᴀɴᴀ✨|Art", ["hana", "art"]),
        ("TheRealAnn", ["ann", "thereal"]),
        ("مُحَمَّد أحمد", ["محمد", "احمد"]),
        ("שָׁלוֹם", ["שלום"]),
        ("ハナ", ["はな", "ﾊﾅ"]),
        ("An\u200bna", ["anna"]),
    ],
)
def test_a_name_is_found_as_people_type_it(world, name, queries):
    world.user("someone", display_name=name)
    world.settle()

    assert {q: search(world.visitor, q, limit=1) for q in queries} == {
        q: ["someone"] for q in queries
    }


@pytest.mark.parametrize("q", ["runners", "Oslo Runners", "oslo-r", "oslo_", "＠oslo"])
def test_a_username_or_a_community_is_found_by_any_of_its_words(world, q):
    world.user("oslo_runners").post("/v1/communities", name="oslo_runners")
    world.settle()

    communities = world.visitor.walk("/v1/search/communities", q=q, limit=1)

    assert search(world.visitor, q) == [each["name"] for each in communities] == ["oslo_runners"]


def index_as_format_1(world, user, *names):
    """Leaves the user with only the entries that the first release wrote."""
    stored = (each for each in world.runtime.table.items() if model_of(each) is UserName)
    keys = (UserName.from_wire(each).own_key for each in stored)
    store.delete_many(key for key in list(keys) if key.name.endswith(user.id))
    for name in names:
        partition = f"{name[0]}:{int(user.id, 16) % 4}"
        store.commit(store.put(UserName.at(partition, f"{name}\t{user.id}").new()))


def test_an_index_of_format_1_still_finds_and_rebuild_brings_it_up_to_date(world, monkeypatch):
    user = world.user("x_ray", display_name="Łukasz O’Neil")
    world.settle()
    index_as_format_1(world, user, "x_ray", "łukasz o’neil", "o’neil")

    for q in ("x", "x_r", "Łukasz", "o", "O’Ne"):
        assert search(world.visitor, q) == ["x_ray"]
    kithly = commands_on(world, monkeypatch)
    assert (kithly("verify")[0], kithly("rebuild")[0]) == (0, 0)

    for q in ("x", "ray", "Łukasz", "lukasz", "o", "o'neil"):
        assert search(world.visitor, q) == ["x_ray"]


def test_verify_finds_a_spelling_that_is_lost(world, monkeypatch):
    user = world.user("x_ray", display_name="Łukasz")
    world.settle()
    store.commit(store.delete(UserName.key("lukasz", user.id)))

    assert "NAME#lukasz" in commands_on(world, monkeypatch)("verify")[1]


def test_rebuild_moves_a_user_suspended_under_format_1_out_of_the_way(world, ada, monkeypatch):
    set_profile(ada, suspended=True)
    world.settle()
    index_as_format_1(world, ada, "ada")

    commands_on(world, monkeypatch)("rebuild")

    stored = world.stored_text()
    assert (stored.count('"NAME#'), stored.count(':hidden"')) == (1, 1)


def test_a_user_suspended_under_format_1_leaves_no_name_behind(world, ada):
    set_profile(ada, suspended=True)
    world.settle()
    index_as_format_1(world, ada, "ada")

    set_profile(ada, deleted=True)
    world.settle()

    assert '"NAME#' not in world.stored_text()


def first_page(client, q, path="/v1/search/users"):
    return [each.get("username") or each["name"] for each in client.get(path, q=q)["items"]]


def test_suspended_accounts_cost_a_search_nothing_and_admins_still_find_them(world, ada):
    spammers = world.users(45, prefix="ann")
    world.user("annie")
    for each in spammers:
        set_profile(each, suspended=True)
    store.commit(store.update(Gate.key(ada.id), Gate.admin.set(True), when=None))
    world.settle()

    assert first_page(world.visitor, "ann") == ["annie"]
    world.visitor.get("/v1/search/users", q="ann").assert_within(round_trips=3, read_units=6)
    assert world.visitor.get("/v1/search/users", q="\x01ann", limit=1)["next_cursor"] is None
    assert len(search(ada, "ann")) == 46

    set_profile(spammers[0], suspended=False)
    world.settle()
    assert first_page(world.visitor, "ann") == ["ann_0", "annie"]


@pytest.mark.parametrize("hide", ["block", "suspended", "deleted"])
def test_hidden_matches_do_not_empty_the_first_page(world, ada, hide):
    strangers = world.users(45, prefix="ann")
    world.user("annie")
    world.settle()

    for each in strangers:
        block(each, ada) if hide == "block" else set_profile(each, **{hide: True})

    assert first_page(ada, "ann") == ["annie"]


def test_a_search_that_stops_short_can_be_carried_on(world, ada, monkeypatch):
    monkeypatch.setattr("kithly.platform.store.names._MAX_EXAMINED", 6)
    for number, each in enumerate(world.users(30, prefix="ann")):
        if number % 9:
            block(each, ada)
    world.settle()

    assert search(ada, "ann", limit=2) == ["ann_0", "ann_18", "ann_27", "ann_9"]


def test_deleted_communities_do_not_empty_the_first_page(world):
    founders = world.users(25)
    for number, founder in enumerate(founders):
        founder.post("/v1/communities", name=f"club{number}")
    founders[0].post("/v1/communities", name="clubhouse")
    world.settle()

    for number, founder in enumerate(founders):
        founder.delete(f"/v1/communities/club{number}")

    assert first_page(world.visitor, "club", "/v1/search/communities") == ["clubhouse"]
