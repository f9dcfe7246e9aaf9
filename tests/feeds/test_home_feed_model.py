"""Every home feed, against a plain merge in memory."""

import random
from itertools import chain
from typing import NamedTuple

import pytest

from kithly.features.feeds import fanout, publishing, pulling, timelines
from tests.harness.faults import work_unreliably

LEASE = 600
WEIGHTS = {
    "follow": 4,
    "unfollow": 2,
    "post": 6,
    "repost": 3,
    "delete": 2,
    "read": 6,
    "work": 6,
    "wait": 3,
}


class Entry(NamedTuple):
    post: str
    by: str
    """The author, or whoever reposted it."""
    is_repost: bool = False


def entry_of(post):
    reposter = post["reposted_by"]
    return Entry(post["id"], (reposter or post["author"])["id"], reposter is not None)


def pages_of(reader, limit):
    pages, cursor = [], None
    while not pages or cursor:
        page = reader.get("/v1/feeds/home", limit=limit, cursor=cursor).json
        pages.append([entry_of(post) for post in page["items"]])
        cursor = page["next_cursor"]
    return pages


class Model:
    def __init__(self, world, seed):
        self.world, self.chance = world, random.Random(seed)
        self.people = world.users(6)
        self.following = {person: set() for person in self.people}
        self.entries = []
        self.seen = {person: set() for person in self.people}

    def feed_of(self, reader):
        sources = {each.id for each in (reader, *self.following[reader])}
        return [entry for entry in reversed(self.entries) if entry.by in sources]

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
        self.entries.append(Entry(person.publish(), person.id))

    def repost(self, person):
        if self.entries:
            entry = Entry(self.chance.choice(self.entries[-8:]).post, person.id, is_repost=True)
            person.put(f"/v1/posts/{entry.post}/repost")
            self.entries += [] if entry in self.entries else [entry]

    def delete(self, person):
        """One of their posts, with all its reposts, or one of their reposts."""
        if not (own := [entry for entry in self.entries if entry.by == person.id]):
            return
        chosen = self.chance.choice(own)
        person.delete(f"/v1/posts/{chosen.post}" + "/repost" * chosen.is_repost)
        of_post = {entry for entry in self.entries if entry.post == chosen.post}
        gone = {chosen} if chosen.is_repost else of_post
        self.entries = [entry for entry in self.entries if entry not in gone]
        self.seen = {reader: seen - gone for reader, seen in self.seen.items()}
        self.world.wait(2)

    def read(self, person):
        """While workers lag, a feed may lack others' new posts, but never one that it showed."""
        person.container = self.chance.randrange(2)
        pages, expected = pages_of(person, self.chance.randint(3, 30)), self.feed_of(person)
        shown = list(chain.from_iterable(pages))
        assert shown == [entry for entry in expected if entry in shown]
        assert all(len({entry.post for entry in page}) == len(page) for page in pages)
        own = {entry for entry in expected if entry.by == person.id}
        assert {entry.post for entry in shown} >= {entry.post for entry in own | self.seen[person]}
        self.seen[person] = set(shown)

    def check_whole(self, person):
        """Nothing is left out, but for a post that the page already has."""
        pages, expected = pages_of(person, 10), self.feed_of(person)
        page_of = {entry: page for page in pages for entry in page}
        assert list(chain.from_iterable(pages)) == [each for each in expected if each in page_of]
        page = []
        for entry in expected:
            page = page_of.get(entry, page)
            newer = expected[: expected.index(entry) + 1]
            assert any(each.post == entry.post and each in newer for each in page)

    def work(self, _):
        work_unreliably(self.world, self.chance, self.chance.randint(1, 6))

    def wait(self, _):
        self.world.wait(self.chance.choice([0.4, 1, 4, 4, LEASE * 0.6, LEASE * 2]))

    def step(self):
        (action,) = self.chance.choices(list(WEIGHTS), list(WEIGHTS.values()))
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
            model.check_whole(person)
