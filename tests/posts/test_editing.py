import pytest

from tests.harness.faults import intercepting, lose_the_answer, matching, meanwhile

LONG = "x" * 600


@pytest.fixture
def club_post(ada):
    ada.post("/v1/communities", name="club")
    return f"/v1/posts/{ada.publish(f'{LONG} marker', community='club', title='News')}"


def test_an_edit_replaces_text_tags_and_mentions_and_keeps_counts(world, ada, ben, cleo):
    path = f"/v1/posts/{ada.publish('#old @ben')}"
    ben.put(f"{path}/like")
    world.settle()

    edited = ada.patch(path, text="#new @CLEO")

    assert (edited["hashtags"], edited["counts"]["likes"]) == (["new"], 1)
    assert edited["mentions"] == [{"id": cleo.id, "username": "cleo"}]
    assert edited["edited_at"] > edited["created_at"]
    assert ada.get(path).json == edited.json


def test_an_edit_that_changes_nothing_is_not_marked(ada):
    path = f"/v1/posts/{ada.publish('Same')}"

    assert ada.patch(path)["edited_at"] is ada.patch(path, text="Same")["edited_at"] is None


def test_a_mention_still_means_the_same_person_after_their_name_is_taken(world, ada, ben):
    path = f"/v1/posts/{ada.publish('Hi @ben')}"
    ben.patch("/v1/me", username="benjamin")
    world.user("ben")

    assert ada.patch(path, text="Hello @ben")["mentions"] == [{"id": ben.id, "username": "ben"}]


def test_someone_who_has_blocked_the_author_is_not_mentioned(ada, ben):
    ben.put(f"/v1/users/{ada.id}/block")

    assert ada.post("/v1/posts", text="Hi @ben")["mentions"] == []


@pytest.mark.parametrize("text", ["", "Short", LONG], ids=["empty", "short", "long"])
def test_words_that_are_edited_out_are_stored_nowhere(world, ada, ben, club_post, text):
    comment = f"/v1/posts/{ben.publish('marker #marker', parent_id=club_post[-32:])}"
    ada.patch(club_post, title="#marker")
    world.settle()

    ada.patch(club_post, text=text, title="Olds")
    ben.patch(comment, text=LONG)

    world.settle()
    assert (ben.get(club_post)["text"], ada.get(comment)["text"]) == (text, LONG)
    assert "marker" not in world.stored_text()


def test_a_new_title_keeps_the_long_text(ada, club_post):
    ada.patch(club_post, title="Olds")

    read = ada.get(club_post)
    assert (read["title"], read["text"]) == ("Olds", f"{LONG} marker")


@pytest.mark.parametrize(
    "edit", [{"text": "a" * 141}, {"text": " "}, {"text": None}, {"title": "A"}, {"quote_id": "a"}]
)
def test_an_edit_is_held_to_the_rules_of_posting(ada, edit):
    path = f"/v1/posts/{ada.publish('Before')}"

    assert ada.attempt("PATCH", path, edit).status == 422
    assert ada.get(path)["text"] == "Before"


def test_only_an_author_who_is_not_banned_can_edit(ada, ben, club_post):
    ben.put("/v1/communities/club/membership")
    inside, outside = ben.publish(community="club", title="Mine"), ben.publish()
    ada.put(f"/v1/communities/club/members/{ben.id}", role="banned")

    assert ben.attempt("PATCH", club_post, {"text": "A"}).problem == (403, "not_the_author")
    assert ben.attempt("PATCH", f"/v1/posts/{inside}", {"text": "A"}).problem == (403, "banned")
    assert ben.patch(f"/v1/posts/{outside}", text="A")["text"] == "A"


def test_an_edit_cannot_bring_back_a_post_that_is_being_deleted(world, ada, club_post):
    with meanwhile(world, matching("Transact"), lambda: ada.delete(club_post)):
        assert ada.attempt("PATCH", club_post, {"text": f"marker {LONG}"}).status == 404

    assert "marker" not in world.stored_text()


def test_edits_of_text_and_title_at_once_both_hold(world, ada, club_post):
    with meanwhile(world, matching("UpdateItem", "POSTS#"), lambda: ada.patch(club_post, text="B")):
        ada.patch(club_post, title="A")

    read = ada.get(club_post)
    assert (read["title"], read["text"]) == ("A", "B")


def test_an_edit_whose_write_times_out_succeeds(world, ada):
    path = f"/v1/posts/{ada.publish()}"

    with intercepting(world, matching("UpdateItem", "POSTS#"), lose_the_answer):
        assert ada.patch(path, text="After")["text"] == "After"
