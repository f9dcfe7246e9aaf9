"""Random graphs, changed between queries, beside networkx's answers."""

import random
from itertools import pairwise

import networkx
import pytest

from kithly.features.graph import neighbours
from tests.graph.ties import befriend, block, set_profile
from tests.harness.faults import work_unreliably

PEOPLE = 18


class Model:
    """Makes each change through the API, and in a plain graph."""

    def __init__(self, world, via, chance):
        self.via, self.chance, self.people = via, chance, world.users(PEOPLE)
        self.follows, self.friends, self.blocks = (networkx.DiGraph() for _ in range(3))
        self.private, self.suspended = set(), set()

    def connect(self):
        one, other = self.chance.sample(self.people, 2)
        if self.is_hidden(other.id, one.id) or one.id in self.suspended:
            return
        if self.via == "friends":
            befriend(one, other)
            if not self.friends.has_edge(one.id, other.id):
                for graph in (self.friends, self.follows):
                    graph.add_edges_from([(one.id, other.id), (other.id, one.id)])
        else:
            one.follow(other)
            other.put(f"/v1/me/followers/{one.id}")
            self.follows.add_edge(one.id, other.id)

    def disconnect(self):
        one, other = self.some_tie()
        if self.via == "friends" and self.chance.random() < 0.5:
            one.delete(f"/v1/users/{other.id}/friend")
            self.cut(one, other)
        else:
            one.unfollow(other)
            self.follows.remove_edges_from([(one.id, other.id)])

    def block(self):
        one, other = self.chance.choice([self.some_tie(), self.chance.sample(self.people, 2)])
        if not self.is_hidden(other.id, one.id):
            block(one, other)
            self.blocks.add_edges_from([(one.id, other.id), (other.id, one.id)])
            self.cut(one, other)

    def toggle_private(self):
        self.private ^= {(one := self.chance.choice(self.people)).id}
        one.patch("/v1/me", private=one.id in self.private)

    def toggle_suspended(self):
        self.suspended ^= {(one := self.chance.choice(self.people[:3])).id}
        set_profile(one, suspended=one.id in self.suspended)

    def some_tie(self):
        ties = [(a, b) for a in self.people for b in self.people if self.has_tie(a.id, b.id)]
        return self.chance.choice(ties)

    def has_tie(self, one, other):
        return getattr(self, self.via).has_edge(one, other)

    def cut(self, one, other):
        for graph in (self.friends, self.follows):
            graph.remove_edges_from([(one.id, other.id), (other.id, one.id)])

    def is_hidden(self, user, viewer):
        return user in self.suspended or self.blocks.has_edge(viewer, user)

    def is_open(self, user, viewer):
        return user not in self.private or user == viewer or self.follows.has_edge(viewer, user)

    def seen_by(self, viewer):
        seen = networkx.DiGraph()
        seen.add_nodes_from(each.id for each in self.people if not self.is_hidden(each.id, viewer))
        ties = getattr(self, self.via).edges
        seen.add_edges_from(
            [(a, b) for a, b in ties if a in seen and b in seen and self.is_open(a, viewer)]
        )
        return seen


def check_distances(model, me, seen, steps):
    for other in model.people:
        reply = me.attempt("GET", f"/v1/users/{other.id}/distance", via=model.via)
        if other.id not in seen:
            assert reply.status == 404
            continue
        assert (reply["distance"], reply["exact"]) == (steps.get(other.id), True)
        path = [card["id"] for card in reply["path"]]
        assert len(path) == steps.get(other.id, -1) + 1
        assert all(seen.has_edge(*tie) for tie in pairwise(path))
        assert not path or (path[0], path[-1]) == (me.id, other.id)
    everyone = ",".join(each.id for each in model.people)
    batch = me.get("/v1/me/distances", to=everyone, via=model.via)
    assert batch["exact"]
    assert {item["user_id"]: item["distance"] for item in batch["items"]} == {
        each: steps[each] if steps.get(each, 4) <= 3 else None for each in seen
    }


def check_second_degree(model, me, seen, steps):
    second = {each for each in steps if steps[each] == 2}
    expected = {"first_degree": len(seen[me.id]), "second_degree": len(second), "exact": True}
    assert me.get("/v1/me/network", via=model.via).json == expected
    suggested = me.walk("/v1/me/suggestions/users", via=model.via, limit=4)
    if second:
        assert sorted((item["user"]["id"], item["mutual_count"]) for item in suggested) == sorted(
            (each, len(set(seen[me.id]) & set(seen.pred[each]))) for each in second
        )
    assert {item["user"]["id"] for item in suggested} <= set(seen) - {me.id, *seen[me.id]}


def check_mutuals(model, me, seen):
    for other in model.chance.sample(sorted(set(seen) - {me.id}), 4):
        path = f"/v1/users/{other}/mutuals"
        if model.is_open(other, me.id):
            shared = sorted(set(seen[me.id]) & set(seen[other]))
            assert me.ids(path, via=model.via, limit=1) == shared
            assert me.get(path, via=model.via, limit=1)["total"] == len(shared)
        else:
            assert me.attempt("GET", path, via=model.via).status == 403


def check_introductions(model, me, seen):
    others = [each.id for each in model.people if each is not me]
    reply = me.get("/v1/me/introductions", to=",".join(others), via=model.via)
    left = set(seen) - {me.id}
    for introducer in reply["introducers"]:
        best = max(len(left & set(seen[each])) for each in seen[me.id])
        assert seen.has_edge(me.id, introducer["user"]["id"])
        assert set(introducer["reaches"]) == left & set(seen[introducer["user"]["id"]])
        assert len(introducer["reaches"]) == best
        left -= set(introducer["reaches"])
    assert set(reply["unreachable"]) == left
    assert not any(left & set(seen[each]) for each in seen[me.id])


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("via", "ties", "packed_followers"),
    [("friends", 24, 2000), ("follows", 40, 2000), ("follows", 50, 2)],
)
def test_answers_agree_with_networkx(world, monkeypatch, via, ties, packed_followers, seed):
    monkeypatch.setattr(neighbours, "MAX_PACKED_FOLLOWERS", packed_followers)
    model = Model(world, via, chance := random.Random(seed))
    for _ in range(ties):
        model.connect()
    changes = [model.connect, model.disconnect, model.block, model.toggle_private] * 2
    for _ in range(4):
        for change in chance.sample([*changes, model.connect, model.toggle_suspended], 8):
            change()
            work_unreliably(world, chance, chance.randint(0, 3))
        work_unreliably(world, chance)
        world.settle()
        for me in chance.sample(model.people[3:], 2):
            seen = model.seen_by(me.id)
            steps = networkx.single_source_shortest_path_length(seen, me.id, cutoff=6)
            check_distances(model, me, seen, steps)
            check_second_degree(model, me, seen, steps)
            check_mutuals(model, me, seen)
            check_introductions(model, me, seen)
