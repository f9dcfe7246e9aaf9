import pytest

TEXT = "x" * 140
PAGE = {"round_trips": 4, "read_units": 60}


@pytest.fixture
def places(world, ada, ben):
    """Posts by Ada, by where they are."""
    ada.post("/v1/communities", name="club")
    ben.put("/v1/communities/club/membership")
    root = ben.publish(TEXT, community="club", title="Root")
    return {
        "profile": ada.publish(TEXT),
        "quote": ada.publish(TEXT, quote_id=root),
        "community": ada.publish(TEXT * 100, community="club", title="Long"),
        "comment": ada.publish(TEXT, parent_id=root),
    }


@pytest.mark.parametrize("voter", ["ada", "ben", "cleo"])
@pytest.mark.parametrize("place", ["profile", "quote", "community", "comment"])
def test_voting(request, world, places, place, voter):
    voter = request.getfixturevalue(voter)
    for vote in ["like", "downvote"] if place in ("community", "comment") else ["like"]:
        for call in (voter.put, voter.delete):
            world.wait(5)
            reply = call(f"/v1/posts/{places[place]}/{vote}")
            reply.assert_within(round_trips=3, read_units=5, write_units=2)


@pytest.mark.parametrize("action", ["repost", "bookmark"])
def test_reposting_and_bookmarking(ada, ben, action):
    path = f"/v1/posts/{ada.publish(TEXT)}/{action}"

    for call in (ben.put, ben.delete):
        call(path).assert_within(round_trips=3, read_units=5, write_units=5)


def test_posting_and_editing_with_a_quote_tags_and_a_mention(ada, ben, cleo):
    body = {"text": "#a #b @cleo ".ljust(140, "x"), "quote_id": ben.publish(TEXT)}

    created = ada.call("POST", "/v1/posts", body, headers={"Idempotency-Key": "once"})
    edited = ada.patch(f"/v1/posts/{ada.publish()}", text="#c".ljust(140, "x"))

    created.assert_within(round_trips=3, read_units=8, write_units=8)
    edited.assert_within(round_trips=3, read_units=5, write_units=2)


def test_pages_of_20_by_20_authors(world, ada):
    authors = world.users(25)
    posts = [author.publish(TEXT) for author in authors]
    for author, post_id in zip(authors, posts, strict=True):
        author.put(f"/v1/posts/{posts[0]}/like")
        ada.put(f"/v1/posts/{post_id}/bookmark")
    world.settle()

    for path, query in [
        (f"/v1/posts/{posts[0]}/likes", {}),
        ("/v1/me/bookmarks", {}),
        ("/v1/posts", {"ids": ",".join(posts[:20])}),
    ]:
        world.wait(5)
        page = ada.get(path, **query)
        assert len(page["items"]) == 20
        page.assert_within(**PAGE)


def test_a_home_feed_of_reposts_and_quotes(world, ada):
    sharers, authors = world.users(20, "sharer"), world.users(20, "author")
    ada.follow(*sharers)
    for number, (sharer, author) in enumerate(zip(sharers, authors, strict=True)):
        post_id = author.publish(TEXT)
        if number % 2:
            sharer.put(f"/v1/posts/{post_id}/repost")
        else:
            sharer.publish(TEXT, quote_id=post_id)
    world.settle()
    ada.feed()
    world.wait(5)

    page = ada.get("/v1/feeds/home")

    assert len(page["items"]) == 20
    page.assert_within(round_trips=4, read_units=30 + 3 * 20)
