import pytest

from tests.communities.garden import GARDEN, found, give, moderate, names, role_of, submit
from tests.harness.client import Client
from tests.harness.commands import commands_on
from tests.harness.media import upload
from tests.lifecycle.erase.lives import finish, kinds_naming


@pytest.fixture
def service(world):
    world.configure(service_key=(key := "a-service-key-for-tests"))
    return Client(world, token=key)


def posting(user):
    reply = user.attempt("POST", "/v1/posts", {"community": "garden", "text": "Hello"})
    return 201 if reply.status == 201 else reply.problem[1]


def search(user, prefix):
    return names(user, "/v1/search/communities", q=prefix)


def test_by_default_it_is_listed_shown_by_name_and_for_members(ada):
    garden = found(ada)

    assert (garden["display_name"], garden["listed"], garden["posting"]) == (
        "garden",
        True,
        "members",
    )


def test_a_display_name_is_in_any_script_and_is_searched(world, ada, ben):
    assert found(ada, display_name="Сад у моря")["display_name"] == "Сад у моря"
    world.settle()
    assert search(ben, "сад") == search(ben, "мор") == search(ben, "gar") == ["garden"]

    assert ada.patch(GARDEN, display_name="Garden 東京")["display_name"] == "Garden 東京"
    world.settle()
    world.wait(5)
    assert (search(ben, "сад"), search(ben, "東京"), search(ben, "gar")) == (
        [],
        ["garden"],
        ["garden"],
    )


def test_a_display_name_goes_with_its_community(world, ada):
    found(ada, display_name="Zanzibar")
    world.settle()
    ada.delete(GARDEN)
    world.settle()

    assert "zanzibar" not in world.stored_text().lower()


@pytest.mark.parametrize("bad", [{"display_name": "x" * 101}, {"posting": "all"}, {"listed": None}])
def test_a_bad_field_is_named(ada, bad):
    found(ada)

    for method, path, body in [
        ("PATCH", GARDEN, bad),
        ("POST", "/v1/communities", {"name": "shed"} | bad),
    ]:
        refused = ada.attempt(method, path, body)
        assert (refused.status, next(iter(bad)) in refused.text) == (422, True)


def test_an_unlisted_community_is_found_only_by_name(world, monkeypatch, ada, ben):
    def found_in():
        world.settle()
        world.wait(120)
        suggested = ben.walk("/v1/me/suggestions/communities")
        return (
            names(ben, "/v1/communities"),
            search(ben, "gar"),
            [each["community"]["name"] for each in suggested],
        )

    ben.follow(ada)
    found(ada, listed=False)
    assert found_in() == ([], [], [])
    assert ben.get(GARDEN)["listed"] is False
    assert names(ada, "/v1/me/communities") == ["garden"]

    ada.patch(GARDEN, listed=True)
    assert found_in() == (["garden"],) * 3
    ada.patch(GARDEN, listed=False)
    assert found_in() == ([], [], [])
    assert commands_on(world, monkeypatch)("verify")[0] == 0


@pytest.mark.parametrize(
    ("fields", "member", "outsider"),
    [
        ({"posting": "members"}, 201, "not_a_member"),
        ({"posting": "anyone"}, 201, 201),
        ({"posting": "anyone", "private": True}, 201, "not_a_member"),
        ({"posting": "moderators"}, "moderators_only", "not_a_member"),
    ],
)
def test_posting_says_who_may_post(ada, ben, cleo, dev, fields, member, outsider):
    found(ada, ben, **fields)
    give(ada, dev, "banned")

    assert [posting(each) for each in (ada, ben, cleo, dev)] == [201, member, outsider, "banned"]
    ben.publish(parent_id=submit(ada))


def test_only_owners_change_listing_and_posting(ada, ben):
    found(ada, ben)
    give(ada, ben, "moderator")

    assert ben.patch(GARDEN, display_name="Beans", listed=True)["display_name"] == "Beans"
    for change in ({"listed": False}, {"posting": "anyone"}):
        assert ben.attempt("PATCH", GARDEN, change).problem == (403, "owners_only")
        ada.patch(GARDEN, **change)
        assert ada.get(GARDEN).json.items() >= change.items()


def test_a_title_is_optional_and_can_be_added(world, ada):
    found(ada)
    post_id = ada.publish("Beans", community="garden")
    comment_id = ada.publish(parent_id=post_id)
    world.settle()

    assert [each["title"] for each in ada.walk(f"{GARDEN}/posts")] == [None]
    assert ada.patch(f"/v1/posts/{post_id}", title="Crops")["title"] == "Crops"
    assert ada.attempt("PATCH", f"/v1/posts/{comment_id}", {"title": "A"}).status == 422
    assert ada.attempt("POST", "/v1/posts", {"community": "garden"}).status == 422


def test_the_service_key_runs_a_community_with_no_owner(
    world, monkeypatch, service, ada, ben, cleo
):
    assert found(service, private=True)["counts"]["members"] == 0
    give(service, ada, "member")
    give(service, cleo, "banned")
    moderate(service, submit(ada), pinned=True)
    world.settle()
    assert (role_of(ada), service.get(GARDEN)["counts"]) == ("member", {"members": 1, "posts": 1})
    assert commands_on(world, monkeypatch)("verify")[0] == 0

    give(service, ada, "owner")
    member, as_ada = {"role": "member"}, {"Kithly-User": ada.id}
    assert (
        service.attempt("PUT", f"{GARDEN}/members/{ben.id}", member, headers=as_ada).status == 409
    )
    assert service.attempt("PUT", f"{GARDEN}/members/{cleo.id}", member).status == 409
    assert service.attempt("PUT", f"{GARDEN}/members/@nobody", member).status == 404


def test_an_avatar_is_kept_while_it_is_shown(world, ada, ben):
    first, second = upload(ada)["id"], upload(ada)["id"]
    assert found(ada, avatar_id=first)["avatar_id"] == first
    for media_id in (second, None, second):
        assert ada.patch(GARDEN, avatar_id=media_id)["avatar_id"] == media_id
    world.settle()
    world.wait(31 * 86400)

    assert second[:16] in ben.get(GARDEN)["avatar_url"]
    assert [ada.attempt("GET", f"/v1/media/{each}").status for each in (first, second)] == [
        404,
        200,
    ]


def test_an_avatar_must_be_the_callers_own(service, ada, ben):
    found(ada)
    theirs = {"avatar_id": upload(ben)["id"]}

    assert ada.attempt("PATCH", GARDEN, theirs).problem == (422, "media_not_found")
    assert service.attempt("POST", "/v1/communities", {"name": "shed"} | theirs).status == 422


def test_a_private_communitys_avatar_names_no_member_to_outsiders(ada, ben, cleo):
    found(ada, ben, private=True, avatar_id=upload(ada)["id"])

    assert ben.get(GARDEN)["avatar_url"]
    assert ada.id not in cleo.get(GARDEN).text


def test_an_avatar_goes_with_its_upload_or_its_uploader(world, service, ada, ben):
    found(ada, ben, avatar_id=(media_id := upload(ada)["id"]))
    ada.delete(f"/v1/media/{media_id}")
    assert ben.get(GARDEN)["avatar_url"] is None

    ada.patch(GARDEN, avatar_id=upload(ada)["id"])
    service.delete(f"/v1/users/{ada.id}")
    finish(world)
    assert ben.get(GARDEN)["avatar_url"] is None
    assert "Community" not in kinds_naming(world, ada)
