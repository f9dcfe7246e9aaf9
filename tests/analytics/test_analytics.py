import random
from collections import Counter, defaultdict

import pytest

from kithly.platform import clock
from tests.communities.garden import GARDEN, found, give, join, leave, moderate, submit
from tests.harness.faults import (
    intercepting,
    lose_the_answer,
    matching,
    meanwhile,
    work_twice,
    work_unreliably,
)

ANALYTICS = f"{GARDEN}/analytics"
TOTALS = ("posts", "comments", "votes", "joins", "leaves", "active_users")
HOUR = 3600


def today():
    return clock.to_datetime(clock.now()).date().isoformat()


def between(first, last):
    return {"from": first, "to": last}


class Workload:
    """Acts at random in two communities, and keeps its own books."""

    def __init__(self, chance, owner, users):
        self.chance, self.users = chance, users
        self.books, self.active = defaultdict(Counter), defaultdict(set)
        self.members, self.posts, self.votes = set(), defaultdict(list), {}
        for name in ("garden", "kitchen"):
            found(owner, name=name)
            self.books[name, today()]["joins"] += 1

    def step(self):
        user, name = self.chance.choice(self.users), self.chance.choice(["garden", "kitchen"])
        if total := self._act(user, name, self.chance.random()):
            self.books[name, today()][total] += 1
            if total not in ("joins", "leaves"):
                self.active[name, today()].add(user)

    def day(self, name, date):
        books = self.books[name, date] | Counter(active_users=len(self.active[name, date]))
        return {"date": date} | {total: books[total] for total in TOTALS}

    def _act(self, user, name, luck):
        if (user, name) not in self.members:
            join(user, name)
            self.members.add((user, name))
            return "joins"
        if luck < 0.1:
            leave(user, name)
            self.members.remove((user, name))
            return "leaves"
        if luck < 0.25 or not self.posts[name]:
            self.posts[name].append(submit(user, name=name))
            return "posts"
        post_id = self.chance.choice(self.posts[name])
        if luck < 0.45:
            self.posts[name].append(user.publish(parent_id=post_id))
            return "comments"
        if luck < 0.55:
            user.put(f"/v1/posts/{user.publish()}/like")
            return None
        vote = self.chance.choice(["like", "downvote"])
        user.put(f"/v1/posts/{post_id}/{vote}")
        is_new, self.votes[user, post_id] = self.votes.get((user, post_id)) != vote, vote
        return "votes" if is_new else None


@pytest.mark.parametrize("seed", range(2))
def test_totals_equal_those_of_a_workload_whose_messages_repeat_and_lag(world, ada, seed):
    chance = random.Random(seed)
    workload = Workload(chance, ada, world.users(5))
    for _ in range(90):
        workload.step()
        work_unreliably(world, chance, batches=chance.randint(0, 3))
        world.wait(HOUR)
    work_twice(world)

    for name in ("garden", "kitchen"):
        days = ada.get(f"/v1/communities/{name}/analytics")["days"]
        assert days == [workload.day(name, day["date"]) for day in days]
        assert (len(days), days[-1]["date"]) == (30, today())
        assert all(sum(day[total] for day in days) for total in TOTALS)


@pytest.mark.parametrize("fault", ["lost answer", "second worker"])
def test_a_write_that_is_repeated_counts_once(world, ada, fault):
    found(ada)
    submit(ada)
    adding = matching("Transact", "ANALYTICS#")

    with (
        intercepting(world, adding, lose_the_answer)
        if fault == "lost answer"
        else meanwhile(world, adding, lambda: work_twice(world))
    ):
        world.settle()

    day = ada.get(ANALYTICS)["days"][-1]
    assert [day[total] for total in TOTALS] == [1, 0, 0, 1, 0, 1]


def test_only_becoming_a_member_is_a_join_and_a_ban_is_a_leave(world, ada, ben, cleo, dev):
    found(ada, ben, private=True)
    join(cleo)
    leave(cleo)
    give(ada, dev, "banned")
    give(ada, ben, "moderator")
    give(ada, ben, "banned")
    world.settle()

    day = ada.get(ANALYTICS)["days"][-1]

    assert (day["joins"], day["leaves"], day["active_users"]) == (2, 1, 0)


def test_top_posts_are_the_best_of_those_made_in_the_range(world, ada, ben, cleo):
    found(ada)
    first_day = today()
    good, best, plain, bad, removed = (submit(ada) for _ in range(5))
    world.wait(24 * HOUR)
    later = submit(ada)
    for user, post_id in [(ben, best), (cleo, best), (ben, good), (ben, later), (ben, removed)]:
        user.put(f"/v1/posts/{post_id}/like")
    ben.put(f"/v1/posts/{bad}/downvote")
    moderate(ada, removed, removed=True)
    world.settle()

    def top(**dates):
        return [post["id"] for post in ada.get(ANALYTICS, **dates)["top_posts"]]

    assert top() == [best, later, good, plain, bad]
    world.wait(90 * 24 * HOUR)
    assert top(**between(first_day, first_day)) == [best, good, plain, bad]
    assert top() == []


@pytest.mark.parametrize(
    ("first", "last", "status"),
    [
        ("2029-01-01", "2030-01-01", 200),
        ("2029-01-01", "2030-01-02", 422),
        ("2030-01-02", "2030-01-01", 422),
        ("yesterday", None, 422),
        (None, "0001-01-01", 200),
        (None, "9999-12-31", 200),
    ],
)
def test_a_range_is_1_to_366_days(ada, first, last, status):
    found(ada)

    assert ada.attempt("GET", ANALYTICS, **between(first, last)).status == status
