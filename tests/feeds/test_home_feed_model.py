"""Every home feed, against a plain merge in memory."""

import random

import pytest

from kithly.feeds import fanout, publishing, pulling, timelines
from tests.harness.faults import work_unreliably

LEASE = 600


class Model:
    def __init__(self, world, seed):
        self.world, self.chance = world, random.Random(seed)
        self.people = world.users(6)
        self.following = {person: set() for person in self.people}
        self.authors = {}
        self.seen = {person: set() for person in self.people}

    def feed_of(self, reader):
        authors = {reader, *self.following[reader]}
        return [post for post in reversed(self.authors) if self.authors[post] in authors]

    def follow(self, person):
        other = self.chance.choice([each for each in self.people if each is not person])
        person.follow(other)
        self.following[person].add(other)

    def unfollow(self, person):
        if followed := [each for each in self.people if each in self.following[person]]:
            person.unfollow(other := self.chance.choice(followed))
            self.following[person].remove(other)
            self.seen[person] &= set(self.feed_of(person))

    def post(self, person):
        self.authors[person.publish()] = person

    def delete(self, person):
        if own := [post for post, author in self.authors.items() if author is person]:
            person.delete(f"/v1/posts/{(post := self.chance.choice(own))}")
            del self.authors[post]
            self.world.wait(2)

    def read(self, person):
        """While workers lag, a feed may lack others' new posts, but never one that it showed."""
        person.container = self.chance.randrange(2)
        shown, expected = person.feed(limit=self.chance.randint(3, 30)), self.feed_of(person)
        assert shown == [post for post in expected if post in shown]
        own = {post for post in expected if self.authors[post] is person}
        assert set(shown) >= own | self.seen[person].intersection(expected)
        self.seen[person] = set(shown)

    def work(self, _):
        work_unreliably(self.world, self.chance, self.chance.randint(1, 6))

    def wait(self, _):
        self.world.wait(self.chance.choice([0.4, 1, 4, 4, LEASE * 0.6, LEASE * 2]))

    def step(self):
        weights = {"follow": 4, "unfollow": 2, "post": 6, "delete": 1, "read": 6, "work": 6}
        (action,) = self.chance.choices([*weights, "wait"], [*weights.values(), 3])
        getattr(self, action)(self.chance.choice(self.people))


@pytest.mark.parametrize("seed", range(4))
def test_every_feed_equals_a_plain_merge(world, monkeypatch, seed):
    world.configure(feed_lease_seconds=LEASE, celebrity_followers=4)
    monkeypatch.setattr(timelines, "SIZE", 8)
    monkeypatch.setattr(publishing, "OUTBOX_SIZE", 5)
    monkeypatch.setattr(fanout, "CHUNK", 2)
    monkeypatch.setattr(pulling, "_FOLLOWERS_PER_PAGE", 2)
    model = Model(world, seed)

    for _ in range(3):
        for _ in range(90):
            model.step()
        work_unreliably(world, model.chance)
        world.wait(5)
        for person in model.people:
            assert person.feed() == model.feed_of(person)
