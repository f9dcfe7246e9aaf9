import pytest


def test_a_user_is_found_by_id_username_or_external_id(world):
    user = world.user("Grace", external_id="crm|7")

    for reference in (user.id, "@gRACE", "ext:crm%7C7"):
        assert user.get(f"/v1/users/{reference}")["id"] == user.id


@pytest.mark.parametrize("reference", ["@nobody", "0" * 16, "ada", "ext:ada", "ext:", "x" * 3000])
def test_an_unknown_user_is_not_found(ada, reference):
    assert ada.attempt("GET", f"/v1/users/{reference}").problem == (404, "not_found")


def test_only_its_owner_sees_an_accounts_email(world, ben):
    alice = world.sign_up("alice")

    assert alice.get("/v1/users/@alice")["email"] == "alice@example.com"
    for outsider in (ben, world.visitor):
        assert not {"email", "external_id", "suspended"} & set(
            outsider.get("/v1/users/@alice").json
        )


def test_a_change_leaves_other_fields_alone(ada):
    ada.patch("/v1/me", display_name="Ada L.", bio="Engines")
    ada.patch("/v1/me", bio="Cafe\u0301")

    me = ada.get("/v1/me")
    assert (me["display_name"], me["bio"]) == ("Ada L.", "Café")


def test_a_change_shows_at_once_to_its_owner_and_within_2_s_to_others(world, ada, ben):
    ben.get("/v1/users/@ada")

    ada.patch("/v1/me", bio="Engines")

    assert ada.get("/v1/users/@ada")["bio"] == "Engines"
    world.wait(2)
    assert ben.get("/v1/users/@ada")["bio"] == "Engines"


def test_renaming_takes_a_free_name_and_frees_the_old_one(ada, ben):
    assert ada.attempt("PATCH", "/v1/me", {"username": "BEN"}).problem == (409, "username_taken")

    ada.patch("/v1/me", username="countess")
    ben.patch("/v1/me", username="ada")

    assert ada.get("/v1/users/@countess")["id"] == ada.id
    assert ada.get("/v1/users/@ada")["id"] == ben.id


def test_fields_that_are_set_to_null_are_cleared(world, service, ben):
    service.put("/v1/users/ext:7", username="grace", display_name="Grace", email="g@example.com")
    grace = world.signed_in(service.post("/v1/users/ext:7/tokens"))

    grace.patch("/v1/me", display_name=None, avatar_id=None)
    service.put("/v1/users/ext:7", email=None)
    world.settle()

    seen = ben.get("/v1/users/@grace")
    assert (seen["display_name"], seen["avatar_url"]) == ("grace", None)
    assert grace.get("/v1/me")["email"] is None


@pytest.mark.parametrize("control", "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
def test_no_name_or_title_turns_the_text_beside_it(world, ada, control):
    stored_earlier = world.user("eve", display_name=f"Eve{control}")
    ada.post("/v1/communities", name="garden")

    assert ada.patch("/v1/me", display_name=f"{control}Ada {control}")["display_name"] == "Ada"
    assert ada.get(f"/v1/users/{stored_earlier.id}")["display_name"] == "Eve"
    assert ada.post("/v1/posts", community="garden", title=f"Hi{control}")["title"] == "Hi"
    upload = ada.post("/v1/media", content_type="image/png", size=1, title=f"Hi{control}")
    assert upload["title"] == "Hi"


@pytest.mark.parametrize("name", ["ليلى حسن", "נועה (Noa)\u200f", "علی\u200cرضا"])
def test_a_name_written_from_right_to_left_is_kept(ada, name):
    assert ada.patch("/v1/me", display_name=name)["display_name"] == name
