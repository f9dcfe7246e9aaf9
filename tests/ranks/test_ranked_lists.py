import random

import pytest

from kithly.features.ranks import scores
from kithly.platform import clock
from tests.harness.faults import work_unreliably
from tests.harness.planting import grow, plant, set_votes

GARDEN, TOP, LATEST = "/v1/communities/garden/posts", "/v1/feeds/top", "/v1/feeds/latest"
MINE = "/v1/feeds/communities"
HOUR, DAY = 3600, 24 * 3600
WINDOWS = {"day": DAY, "week": 7 * DAY, "month": 30 * DAY, "all": 10**9}
SCORES = {
    "hot": lambda post: scores.hot(post.likes, post.downvotes, post.created_at),
    "top": lambda post: post.likes - post.downvotes,
    "controversial": lambda post: scores.controversial(post.likes, post.downvotes),
    "new": lambda _: 0,
}
LISTS = [(GARDEN, sort) for sort in SCORES] + [(TOP, "hot"), (TOP, "top"), (LATEST, None)]
LISTS += [(MINE, "hot"), (MINE, "new")]


@pytest.fixture
def garden(ada):
    return ada.post("/v1/communities", name="garden")["id"]


def in_order(posts, sort, window="all"):
    young = (post for post in posts if clock.now() - post.created_at < WINDOWS[window] * 1000)
    ranks = ((SCORES[sort](post), post.id) for post in young)
    return [post_id for _, post_id in sorted(ranks, reverse=True)]


def test_every_sort_and_window_follows_its_formula_whatever_the_workers_meet(world, ada, garden):
    chance = random.Random(7)
    ages = [chance.uniform(0, chance.choice([DAY, 9 * DAY, 40 * DAY])) for _ in range(170)]
    posts = [plant(ada, community_id=garden, age=age) for age in ages]
    grow(world, posts)
    for post in chance.choices(posts, k=330):
        post.likes, post.downvotes = chance.choice([0, 1, 3, 40]), chance.choice([0, 0, 2, 30])
        set_votes(post.id, post.likes, post.downvotes)
        work_unreliably(world, chance, batches=int(chance.random() < 0.15))
    work_unreliably(world, chance)
    world.wait(5)

    for path, sort in [(GARDEN, "hot"), (GARDEN, "new"), (TOP, "hot"), (MINE, "hot")]:
        assert ada.ids(path, sort=sort, limit=30) == in_order(posts, sort)
    world.wait(HOUR * 7)
    for path, sort in [(GARDEN, "top"), (GARDEN, "controversial"), (TOP, "top")]:
        for window in WINDOWS:
            found = world.visitor.ids(path, sort=sort, window=window, limit=50)
            assert found == in_order(posts, sort, window), (path, sort, window)


@pytest.mark.parametrize("votes", [(0, 0), (5, 2)])
def test_posts_with_one_score_and_one_time_come_once_each(world, ada, garden, votes):
    alike = {"community_id": garden, "likes": votes[0], "downvotes": votes[1]}
    made = grow(world, (plant(ada, **alike) for _ in range(25)))

    for path, sort in LISTS:
        assert ada.ids(path, sort=sort, limit=10) == sorted(made, reverse=True), (path, sort)


@pytest.mark.parametrize("path", [GARDEN, TOP, MINE])
def test_votes_between_pages_repeat_nothing_and_skip_nothing(world, ada, garden, path):
    made = grow(world, (plant(ada, community_id=garden, age=n, likes=30 - n) for n in range(30)))
    page = ada.get(path, limit=10)

    set_votes(made[0], 0, 50)
    set_votes(made[-1], 900)
    world.settle()
    found = [post["id"] for post in page["items"]]
    while page["next_cursor"]:
        page = ada.get(path, limit=10, cursor=page["next_cursor"])
        found += [post["id"] for post in page["items"]]

    assert found == [*made[:10], made[-1], *made[10:-1]]


def test_a_rank_depends_on_the_counts_and_not_on_their_history(world, ada, garden):
    voters = world.users(60)
    steady, swinging, plain = (ada.publish(community="garden", title="A") for _ in range(3))
    for voter in voters[:10]:
        voter.put(f"/v1/posts/{swinging}/downvote")
    world.settle()
    assert ada.ids(GARDEN) == [plain, steady, swinging]

    for voter in voters[:50]:
        voter.put(f"/v1/posts/{swinging}/like")
        voter.put(f"/v1/posts/{steady}/like")
    world.settle()

    for path, sort in [(GARDEN, "hot"), (GARDEN, "top"), (TOP, "hot"), (TOP, "top")]:
        assert ada.ids(path, sort=sort) == [swinging, steady, plain]


def test_pinned_posts_come_first_in_hot_alone(world, ada, garden):
    made = grow(world, (plant(ada, community_id=garden, age=n * HOUR, likes=2) for n in range(5)))
    assert ada.ids(GARDEN) == made
    for pinned in made[3:]:
        ada.patch(f"/v1/posts/{pinned}/moderation", pinned=True)

    assert ada.ids(GARDEN, limit=1) == ada.ids(GARDEN) == made[3:] + made[:3]
    assert ada.ids(GARDEN, sort="new") == ada.ids(MINE) == made


def test_the_site_lists_only_what_everyone_can_see(world, ada, ben, cleo, dev, garden):
    ada.post("/v1/communities", name="cellar", private=True)
    ada.post("/v1/communities", name="attic")
    ada.follow(ben, cleo)
    public = [ada.publish(), ada.publish(community="garden", title="A"), dev.publish()]
    removed, deleted = ada.publish(community="garden", title="A"), ada.publish()
    others = [removed, deleted, ben.publish(visibility="followers"), cleo.publish()]
    others += [ada.publish(community=name, title="A") for name in ("cellar", "attic")]
    others.append(ada.publish(parent_id=public[0]))
    ben.put(f"/v1/posts/{public[0]}/repost")
    for post_id in others:
        set_votes(post_id, 5)
    world.settle()

    ada.patch(f"/v1/posts/{removed}/moderation", removed=True)
    ada.delete(f"/v1/posts/{deleted}")
    ada.patch("/v1/communities/attic", private=True)
    cleo.patch("/v1/me", private=True)
    ben.put(f"/v1/users/{dev.id}/mute")
    world.wait(2)

    for path, sort in [(TOP, "hot"), (TOP, "top"), (LATEST, None)]:
        assert ada.ids(path, sort=sort) == world.visitor.ids(path, sort=sort) == public[::-1]
        assert ben.ids(path, sort=sort) == public[1::-1]


def test_a_private_communitys_posts_are_for_its_members(world, ada, ben):
    ada.post("/v1/communities", name="cellar", private=True)
    post = ada.publish(community="cellar", title="A")
    ben.put("/v1/communities/cellar/membership")
    world.settle()

    assert ben.attempt("GET", "/v1/communities/cellar/posts").problem == (403, "private_community")
    assert ben.ids(MINE) == ben.ids(f"/v1/users/{ada.id}/posts", kind="community") == []
    assert ben.attempt("GET", "/v1/communities/nowhere/posts").status == 404

    ada.put(f"/v1/communities/cellar/members/{ben.id}", role="member")
    assert ben.ids("/v1/communities/CELLAR/posts") == ben.ids(MINE) == [post]


def test_the_communities_feed_merges_those_joined(world, ada, ben):
    communities = [ada.post("/v1/communities", name=f"club_{n}")["id"] for n in range(7)]
    chance = random.Random(3)
    posts = [
        plant(ada, community_id=chance.choice(communities), age=n * 600, likes=n % 5)
        for n in range(90)
    ]
    grow(world, posts)
    for number in range(6):
        ben.put(f"/v1/communities/club_{number}/membership")
    joined = [post for post in posts if post.community_id != communities[6]]

    for sort in ("hot", "new"):
        assert ben.ids(MINE, sort=sort, limit=6) == in_order(joined, sort)


def test_your_community_post_shows_at_once_and_so_does_its_deletion(world, ada, garden):
    def listed():
        history = ada.ids(f"/v1/users/{ada.id}/posts", kind="community")
        return [history, ada.ids(GARDEN), ada.ids(GARDEN, sort="new"), ada.ids(MINE)]

    post = ada.publish(community="garden", title="A")
    assert listed() == [[post]] * 4
    assert ada.ids(f"/v1/users/{ada.id}/posts") == []
    world.settle()

    ada.delete(f"/v1/posts/{post}")
    assert listed() == [[]] * 4


def test_a_private_accounts_history_is_for_its_followers(world, ada, ben, cleo):
    ben.follow(ada)
    comment = ada.publish(parent_id=cleo.publish())
    ada.patch("/v1/me", private=True)
    world.settle()

    assert ben.ids(f"/v1/users/{ada.id}/posts", kind="comments") == [comment]
    assert cleo.ids(f"/v1/users/{ada.id}/posts", kind="comments") == []


def test_home_top_weighs_responses_followers_and_age(world, ada, ben, cleo, dev):
    ada.follow(ben, cleo)
    for fan in world.users(15):
        fan.follow(cleo)
    made = grow(
        world,
        [
            plant(ben, age=30, reposts=6),
            plant(ben, age=20, likes=5, comments=6),
            plant(ben, age=13 * HOUR, likes=99),
            plant(cleo, age=10),
            plant(ben),
        ],
    )
    grow(world, [plant(dev, likes=999)])

    assert ada.ids("/v1/feeds/home/top") == made
    assert ada.ids("/v1/feeds/home/top", limit=2) == made


def test_home_top_chooses_among_the_newest_200(world, ada, ben):
    ada.follow(ben)
    made = grow(world, (plant(ben, age=n, likes=n * (n >= 199)) for n in range(201)))

    assert ada.ids("/v1/feeds/home/top", limit=100) == [made[199], *made[:199]]
