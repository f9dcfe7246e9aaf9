import pytest

from tests.harness.faults import work_twice

NOTHING = {"liked": False, "downvoted": False, "reposted": False, "bookmarked": False}


@pytest.fixture
def post(ada):
    return f"/v1/posts/{ada.publish()}"


def counts(reader, post):
    return {name: count for name, count in reader.get(post)["counts"].items() if count}


def test_reactions_show_at_once_and_are_counted_once(world, ada, ben, post):
    for action in ["like", "repost", "bookmark"] * 2:
        reply = ben.put(f"{post}/{action}")

    expected = NOTHING | {"liked": True, "reposted": True, "bookmarked": True}
    assert reply.json == {"viewer": expected}
    assert (ben.get(post)["viewer"], ada.get(post)["viewer"]) == (expected, NOTHING)
    work_twice(world)
    assert counts(ada, post) == {"likes": 1, "reposts": 1}
    assert ada.ids(f"{post}/likes") == [ben.id]


def test_undoing_one_reaction_leaves_the_others(world, ada, ben, post):
    shown = {"like": "liked", "repost": "reposted", "bookmark": "bookmarked"}
    for action in shown:
        ben.put(f"{post}/{action}")
    world.settle()

    for action in list(shown):
        ben.delete(f"{post}/{action}")
        ben.delete(f"{post}/{action}")
        del shown[action]
        assert ben.get(post)["viewer"] == NOTHING | dict.fromkeys(shown.values(), True)

    world.settle()
    assert counts(ada, post) == {}
    assert "REACT" not in world.stored_text()
