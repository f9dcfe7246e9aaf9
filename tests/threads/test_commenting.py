import random

import pytest

from tests.harness.faults import matching, meanwhile, work_twice, work_unreliably
from tests.harness.planting import grow, plant
from tests.harness.threads import shape, walk_tree
from tests.lifecycle.erase.lives import files


@pytest.fixture
def post(world, ada):
    """A post in a community that Ada owns."""
    ada.post("/v1/communities", name="garden")
    return ada.publish("Root", community="garden", title="Roses")


def comments(reader, post_id, **query):
    return shape(reader.get(f"/v1/posts/{post_id}/comments", **query).json)


def count(reader, post_id):
    return reader.get(f"/v1/posts/{post_id}")["counts"]["comments"]


def reply(author, parent_id, text="Hi"):
    return author.attempt("POST", "/v1/posts", {"text": text, "parent_id": parent_id})


def chain(author, parent_id, *texts):
    return [parent_id := author.publish(text, parent_id=parent_id) for text in texts]


def test_a_root_counts_its_thread_and_a_comment_its_replies(world, ada, ben, post):
    first, second, _ = chain(ben, post, "one", "two", "three")
    made = reply(ada, first, "four").json
    world.settle()

    assert (made["parent_id"], made["root_id"], made["community"]) == (first, post, "garden")
    assert [count(ben, each) for each in (post, first, second)] == [4, 2, 1]
    assert comments(world.visitor, post) == {"one": {"four": {}, "two": {"three": None}}}
    assert ben.counts()["posts"] == 0
    assert ben.feed() == []


def test_your_comments_show_in_the_thread_and_your_history_at_once(world, ada, ben, post):
    first = ada.publish("one", parent_id=post)
    world.settle()

    own = [ben.publish("two", parent_id=first), ben.publish("three", parent_id=post)]

    assert comments(ben, post) == {"three": {}, "one": {"two": {}}}
    assert ben.ids(f"/v1/users/{ben.id}/posts", kind="comments") == own[::-1]


def test_a_comment_that_is_removed_and_deleted_twice_is_subtracted_once(world, ada, ben, post):
    doomed, _ = ben.publish("doomed", parent_id=post), ben.publish("kept", parent_id=post)
    work_twice(world)

    ada.patch(f"/v1/posts/{doomed}/moderation", removed=True)
    work_twice(world)
    ben.delete(f"/v1/posts/{doomed}")
    ben.delete(f"/v1/posts/{doomed}")
    work_twice(world)

    assert count(ada, post) == 1
    assert comments(ada, post) == {"kept": {}}


def test_a_removed_comment_is_for_its_author_and_moderators(world, ada, ben, cleo, post):
    rude = ben.publish("rude", parent_id=post)
    ada.patch(f"/v1/posts/{rude}/moderation", removed=True)
    world.settle()

    assert comments(ada, post) == comments(ben, post) == {"rude": {}}
    assert (comments(cleo, post), count(cleo, post)) == ({}, 0)

    ada.patch(f"/v1/posts/{rude}/moderation", removed=False)
    world.settle()
    assert (comments(cleo, post), count(cleo, post)) == ({"rude": {}}, 1)


def test_a_deleted_comment_holds_its_replies_in_place_until_they_go(world, ada, ben, post):
    first, second, third, fourth = chain(ben, post, "one", "two", "three", "four")
    ben.delete(f"/v1/posts/{second}")
    ben.delete(f"/v1/posts/{third}")
    world.settle()

    placeholder = ada.get(f"/v1/posts/{first}/comments", depth=1)["items"][0]
    assert (placeholder["deleted"], placeholder["text"], placeholder["author"]) == (
        True,
        None,
        None,
    )
    assert comments(ada, second) == {None: {"four": {}}}
    ancestors = ada.get(f"/v1/posts/{fourth}/ancestors")["items"]
    assert [each["text"] for each in ancestors] == ["Root", "one", None, None]
    assert reply(ada, second).problem == (404, "not_found")

    ben.delete(f"/v1/posts/{fourth}")
    world.settle()
    assert comments(ada, first, depth=1) == {}
    assert ada.attempt("GET", f"/v1/posts/{second}/comments").status == 404


def test_a_blocked_authors_comments_are_placeholders_or_absent(world, ben, cleo, dev, post):
    answered = ben.publish("answered", parent_id=post)
    lone = ben.publish("lone", parent_id=post)
    cleo.publish("answer", parent_id=answered)
    dev.put(f"/v1/users/{ben.id}/block")
    world.settle()

    tree = dev.get(f"/v1/posts/{post}/comments")

    assert shape(tree.json) == {None: {"answer": {}}}
    assert ben.id not in tree.text
    assert reply(dev, answered).status == 404
    assert dev.attempt("GET", f"/v1/posts/{lone}/ancestors").status == 404


def test_a_comment_is_seen_by_whoever_sees_its_root(world, ada, ben, cleo):
    ben.follow(ada)
    root = ada.publish(visibility="followers")
    comment = ben.publish("marker", parent_id=root)
    ben.publish("below", parent_id=comment)
    world.settle()

    assert comments(ada, root) == {"marker": {"below": {}}}
    for path in (f"{root}/comments", comment, f"{comment}/comments", f"{comment}/ancestors"):
        assert cleo.attempt("GET", f"/v1/posts/{path}").problem == (404, "not_found")
    assert reply(cleo, comment).status == 404
    assert cleo.ids(f"/v1/users/{ben.id}/posts", kind="comments") == []


@pytest.mark.parametrize("change", ["edit", "delete", "delete the root"])
def test_text_that_is_taken_back_is_stored_nowhere(world, ada, ben, post, change):
    *_, comment = chain(ben, post, "one", "marker " * 200)
    ada.publish("answer", parent_id=comment)
    ada.put(f"/v1/posts/{comment}/like")
    world.settle()

    if change == "edit":
        ben.patch(f"/v1/posts/{comment}", text="plain")
    elif change == "delete":
        ben.delete(f"/v1/posts/{comment}")
    else:
        ada.delete(f"/v1/posts/{post}")
    world.settle()

    assert "marker" not in ada.attempt("GET", f"/v1/posts/{post}/comments").text
    assert "marker" not in world.stored_text()
    assert {b"marker" in content for _, content in files()} == {False}


def test_a_comment_that_races_the_deletion_of_its_root_is_cleared_too(world, ada, ben, post):
    def delete_root():
        ada.delete(f"/v1/posts/{post}")
        world.settle()

    with meanwhile(world, matching("marker"), delete_root):
        ben.publish("marker", parent_id=post)
    world.settle()

    assert "marker" not in world.stored_text()


def test_replies_go_100_deep_and_no_further(world, ada, post):
    line = chain(ada, post, *map(str, range(100)))
    world.settle()

    assert reply(ada, line[-1]).problem == (422, "too_deep")
    assert [each["id"] for each in walk_tree(world.visitor, post, depth=10)] == line
    ancestors = ada.get(f"/v1/posts/{line[-1]}/ancestors")
    assert [each["id"] for each in ancestors["items"]] == [post, *line[:-1]]
    assert ancestors.usage.round_trips <= 4
    assert count(ada, post) == 100


def test_a_lock_stops_all_but_moderators(ada, ben, post):
    first, second = ben.publish(parent_id=post), ben.publish(parent_id=post)

    ada.patch(f"/v1/posts/{first}/moderation", locked=True)
    assert reply(ben, first).problem == (403, "locked")
    assert reply(ben, second).status == 201

    ada.patch(f"/v1/posts/{post}/moderation", locked=True)
    assert reply(ben, post).problem == reply(ben, second).problem == (403, "locked")
    assert reply(ada, second).status == 201


def test_a_ban_stops_comments_in_that_community_alone(ada, ben, post):
    ada.put(f"/v1/communities/garden/members/{ben.id}", role="banned")

    assert reply(ben, post).problem == (403, "banned")
    assert reply(ben, ada.publish()).status == 201


@pytest.mark.parametrize("parent_id", ["", "nonsense", "0" * 32])
def test_a_parent_that_does_not_exist_is_not_found(ada, parent_id):
    assert reply(ada, parent_id).problem == (404, "not_found")
    assert ada.attempt("GET", f"/v1/posts/{parent_id or 'x'}/comments").status == 404
    assert ada.attempt("GET", f"/v1/posts/{parent_id or 'x'}/ancestors").status == 404


def test_a_comment_holds_2000_characters_and_trees_show_them_all(world, ada, post):
    assert reply(ada, post, "é" * 2001).status == 422
    ada.publish("é" * 2000, parent_id=post)
    world.settle()

    assert comments(world.visitor, post) == {"é" * 2000: {}}


@pytest.mark.parametrize("seed", range(3))
def test_counts_are_exact_when_messages_repeat_and_reorder(world, ada, post, seed):
    chance, parents, live = random.Random(seed), {}, []
    for _ in range(40):
        if live and chance.random() < 0.35:
            ada.delete(f"/v1/posts/{live.pop(chance.randrange(len(live)))}")
        else:
            parent = chance.choice([post, *live[-3:]])
            live.append(ada.publish(parent_id=parent))
            parents[live[-1]] = parent
        work_unreliably(world, chance, batches=chance.randrange(4))
    work_unreliably(world, chance)
    world.wait(5)

    found = list(walk_tree(world.visitor, post, depth=1))
    shown = {each["id"]: each["counts"]["comments"] for each in found if not each["deleted"]}
    assert shown == {each: sum(parents[other] == each for other in live) for each in live}
    above = {parents[each["id"]] for each in found}
    assert all(each["id"] in above for each in found if each["deleted"])
    assert count(ada, post) == len(live)


def test_commenting_is_within_budget(world, ada, ben, cleo, post):
    parent = cleo.publish(parent_id=post)

    reply(ben, post).assert_within(round_trips=3, read_units=8, write_units=8)
    # In a community, only the root can name the author who decides who sees the thread.
    reply(ben, parent).assert_within(round_trips=4, read_units=10, write_units=8)


def test_a_comment_that_is_restored_before_its_root_is_kept(world, ada, ben):
    root = plant(ada)
    (comment,) = grow(world, [plant(ben, parent=root, text="Still here")])
    grow(world, [root])

    assert ben.get(f"/v1/posts/{comment}")["text"] == "Still here"


def test_comments_outlast_a_root_that_is_only_hidden(world, ada, ben, post):
    ben.publish("early", parent_id=post)
    ada.patch(f"/v1/posts/{post}/moderation", removed=True)
    world.settle()

    ada.patch(f"/v1/posts/{post}/moderation", removed=False)
    world.wait(5)

    assert comments(ben, post) == {"early": {}}


def test_a_comment_is_deleted_even_as_an_edit_makes_it_long(world, ben, post):
    path = f"/v1/posts/{ben.publish(parent_id=post)}"

    with meanwhile(
        world, matching("UpdateItem", "POSTS#"), lambda: ben.patch(path, text="marker " * 200)
    ):
        ben.delete(path)

    assert "marker" not in world.stored_text()
