import random
import unicodedata
from collections import Counter

import pytest

from kithly.features.posts.entities import tag_id
from tests.harness.faults import (
    intercepting,
    lose_the_answer,
    matching,
    meanwhile,
    work_twice,
    work_unreliably,
)

FEED, TRENDS = "/v1/feeds/hashtag", "/v1/trends/hashtags"


def trends(reader, **query):
    return [(trend["tag"], trend["posts"]) for trend in reader.walk(TRENDS, **query)]


def test_tags_in_every_script_are_kept_whole_and_found_again(world, ada):
    tags = ["தமிழ்", "\u095aलती", "ล่ม", "ลม", "می\u200cخواهم", "น้ำ", "𠀡" * 139]
    posts = {tag: ada.post("/v1/posts", text=f"#{tag}") for tag in tags}
    world.settle()

    for tag, post in posts.items():
        assert post["hashtags"] == [unicodedata.normalize("NFC", tag)]
        assert ada.ids(FEED, tag=tag) == [post["id"]]
    assert dict(trends(ada)) == {post["hashtags"][0]: 1 for post in posts.values()}


@pytest.mark.parametrize(
    "spellings",
    [
        ["café", "Cafe\u0301", "CAFÉ"],
        ["istanbul", "İSTANBUL", "ｉｓｔａｎｂｕｌ"],
        ["straße", "STRASSE"],
    ],
)
def test_spellings_of_one_tag_share_a_feed_and_a_trend(world, spellings):
    authors = world.users(len(spellings))
    posts = [each.publish(f"#{tag}") for each, tag in zip(authors, spellings[::-1], strict=True)]
    world.settle()

    for tag in [*spellings, f"#{spellings[0]}"]:
        assert world.visitor.ids(FEED, tag=tag) == posts[::-1]
    assert trends(world.visitor) == [(spellings[0], len(spellings))]


@pytest.mark.parametrize("tag", [None, "", "#", "123", "two words", "a\0", "a" * 201])
def test_what_is_not_a_tag_is_refused(ada, tag):
    assert ada.attempt("GET", FEED, tag=tag).problem == (422, "invalid")


def test_a_tags_feed_pages_newest_first_and_leaves_out_muted_authors(world, ada, ben, cleo):
    posts = [ada.publish("#tea") for _ in range(23)]
    ben.publish("#tea")
    ada.publish("#tea in a comment", parent_id=posts[0])
    cleo.put(f"/v1/users/{ben.id}/mute")
    world.settle()

    assert cleo.ids(FEED, tag="tea", limit=5) == posts[::-1]


def test_an_account_that_repeats_a_tag_counts_once(world, ada, ben, cleo):
    repeats = [ada.publish("#spam #spam") for _ in range(12)]
    ben.publish("#news")
    cleo.publish("#news")
    work_twice(world)
    assert trends(ada, limit=1) == [("news", 2), ("spam", 1)]

    ada.delete(f"/v1/posts/{repeats[-1]}")
    world.settle()

    assert trends(ada) == [("news", 2), ("spam", 1)]


def test_trends_look_back_a_day_with_no_job(world, ada, ben):
    ada.publish("#old #both")
    ben.publish("#both")
    world.settle()
    world.wait(20 * 3600)
    ada.publish("#both")
    world.settle()
    assert trends(ada) == [("both", 2), ("old", 1)]

    world.wait(5 * 3600)
    assert trends(ada) == [("both", 1)]

    ben.publish("#both")
    ada.publish("#old")
    world.settle()
    assert trends(ada) == [("both", 2), ("old", 1)]


def test_a_private_accounts_tags_reach_no_outsider(world, ada, ben, cleo):
    ada.follow(ben)
    ben.patch("/v1/me", private=True)
    post_id = ben.publish("marker #marker")
    comment_id = ada.publish("marker #marker", parent_id=post_id)
    world.settle()

    for outsider in (cleo, world.visitor):
        replies = [
            outsider.get(FEED, tag="marker"),
            outsider.get(TRENDS),
            outsider.get("/v1/posts", ids=f"{post_id},{comment_id}"),
        ]
        assert [reply.json for reply in replies] == [{"items": [], "next_cursor": None}] * 3
        assert outsider.attempt("GET", f"/v1/posts/{post_id}/likes").status == 404
    ben.patch("/v1/me", private=False)
    world.settle()
    assert (trends(cleo), cleo.ids(FEED, tag="marker")) == ([], [])


def test_a_private_communitys_tags_are_not_indexed(world, ada):
    ada.post("/v1/communities", name="club", private=True)
    for _ in range(3):
        ada.publish("#marker", community="club", title="Secret")
    world.settle()

    assert ada.get(FEED, tag="marker", limit=1).json == {"items": [], "next_cursor": None}
    assert trends(ada) == []


WITHDRAWALS = {
    "deleted": lambda author, post: author.delete(post),
    "edited": lambda author, post: author.patch(post, text="Nothing to see"),
    "removed": lambda author, post: author.patch(f"{post}/moderation", removed=True),
    "private account": lambda author, _: author.patch("/v1/me", private=True),
    "private community": lambda author, _: author.patch("/v1/communities/club", private=True),
}


@pytest.mark.parametrize("how", WITHDRAWALS)
def test_a_tag_that_is_no_longer_public_goes_without_waiting_for_workers(world, ada, ben, how):
    ben.follow(ada)
    ada.post("/v1/communities", name="club")
    stays = ben.publish("#shared")
    place = {} if how == "private account" else {"community": "club", "title": "News"}
    post_id = ada.publish("#marker #shared", **place)
    world.settle()
    assert trends(ben) == [("shared", 2), ("marker", 1)]

    WITHDRAWALS[how](ada, f"/v1/posts/{post_id}")
    world.wait(2)

    assert [tag for tag, _ in trends(ben)] == ["shared"]
    assert (ben.ids(FEED, tag="marker"), ben.ids(FEED, tag="shared")) == ([], [stays])
    world.settle()
    assert trends(ben) == [("shared", 1)]


def test_a_slow_worker_does_not_count_a_tag_that_was_edited_out(world, ada, ben):
    ben.publish("#tea")
    world.settle()
    post_id = ada.publish("#tea")

    def edit():
        ada.patch(f"/v1/posts/{post_id}", text="Coffee")

    with meanwhile(world, matching("Transact", "TAGCOUNT#"), edit):
        world.settle()

    assert trends(ada) == [("tea", 1)]


def test_a_count_whose_write_times_out_is_made_once(world, ada):
    ada.publish("#tea")

    with intercepting(world, matching("Transact", "TAGCOUNT#"), lose_the_answer):
        world.settle()

    assert trends(ada) == [("tea", 1)]


@pytest.mark.parametrize("seed", range(2))
def test_feeds_and_trends_equal_a_plain_count(world, seed):
    chance, people, names = random.Random(seed), world.users(5), list("abcdefgh")
    posts, private, faults = {}, set(), random.Random(-seed)
    for _ in range(70):
        person, tags = chance.choice(people), chance.sample(names, chance.randint(0, 3))
        text = "About " + " ".join(f"#{tag}" for tag in tags)
        own = [post_id for post_id, (author, _) in posts.items() if author is person]
        action = chance.choice(["post", "post", "edit", "delete", "privacy"])
        if action == "privacy":
            private ^= {person}
            person.patch("/v1/me", private=person in private)
        elif action == "post" or not own:
            post_id = person.publish(text)
            posts |= {} if person in private else {post_id: (person, tags)}
        elif action == "edit":
            person.patch(f"/v1/posts/{(post_id := chance.choice(own))}", text=text)
            posts[post_id] = person, tags
        else:
            person.delete(f"/v1/posts/{(post_id := chance.choice(own))}")
            del posts[post_id]
        work_unreliably(world, faults, faults.randint(1, 3))
        world.wait(chance.choice([1, 600]))
    work_unreliably(world, faults)
    world.wait(5)

    public = {post_id: post for post_id, post in posts.items() if post[0] not in private}
    uses = {(author, tag) for author, tags in public.values() for tag in tags}
    assert uses
    assert dict(trends(world.visitor, limit=3)) == Counter(tag for _, tag in uses)
    for tag in names:
        expected = [post_id for post_id in reversed(public) if tag in public[post_id][1]]
        assert world.visitor.ids(FEED, tag=tag) == expected


def test_reads_are_within_budget_and_writes_are_spread(world, ada):
    with world.metered() as usages:
        for number, author in enumerate(world.users(60)):
            author.publish(f"#common #own{number} ".ljust(140, "x"))
        world.settle()

    for path, query in [(FEED, {"tag": "common"}), (TRENDS, {})]:
        world.wait(5)
        page = ada.get(path, **query)
        assert len(page["items"]) == 20
        page.assert_within(round_trips=4, read_units=60)
    assert len(trends(ada)) == 61
    writes = [call for usage in usages for call in usage.calls if call.write_units]
    assert 0 < sum(map(matching("TAGCOUNT#" + tag_id("common")), writes)) <= 3
