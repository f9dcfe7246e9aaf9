"""Graph queries on SNAP's ego-Facebook (McAuley and Leskovec, 2012) and wiki-Vote (Leskovec,
Huttenlocher and Kleinberg, 2010), and for someone with 5,000 friends.
"""

import random
import subprocess
import sys
import tracemalloc
from base64 import b64encode
from collections import Counter
from itertools import pairwise
from statistics import mean, median

import networkx
import pytest

from kithly.features.graph.items import Friend, Neighbours
from kithly.features.graph.network import Network
from kithly.model.pairs import Pair
from kithly.model.profiles import Profile
from kithly.platform import ids, store
from kithly.platform.http.request import Request
from kithly.platform.parallel import each
from kithly_cli.importing import connections, edge_list, users
from kithly_cli.target import Target
from kithly_functions.http import endpoint
from tests.benchmarks.measuring import measuring, percentile
from tests.harness.client import Client
from tests.harness.paths import public_data

FACEBOOK, WIKI_VOTE = "graphs/facebook_combined.txt", "graphs/Wiki-Vote.txt"
NETWORK = "kithly_functions.graph.api.get_network"


def imported(world, edges, via):
    """A client for each label."""
    user_ids, _ = users.ensure(label for edge in edges for label in edge)
    planned = connections.plan(edges, via, undirected=False)
    connections.write(planned, via, user_ids, Target(world.runtime.pump.drain, world.runtime))
    world.settle()
    return {label: Client(world, user_id) for label, user_id in user_ids.items()}


def check_distances(world, graph, people, via):
    chance, labels = random.Random(1), {client.id: label for label, client in people.items()}
    exact, lengths = 0, Counter()
    with measuring(world) as runs:
        for one, other in (chance.sample(sorted(graph), 2) for _ in range(500)):
            reply = people[one].get(f"/v1/users/{people[other].id}/distance", via=via)
            steps = networkx.single_source_shortest_path_length(graph, one, cutoff=6).get(other)
            path = [labels[card["id"]] for card in reply["path"]]
            assert all(graph.has_edge(*tie) for tie in pairwise(path))
            assert not path or (path[0], path[-1], len(path)) == (one, other, reply["distance"] + 1)
            assert reply["distance"] == steps or not reply["exact"]
            exact += reply["exact"]
            lengths[steps] += 1
    print(f"\n{exact} of 500 exact; by distance {dict(lengths)}")
    for name in ("cpu_ms", "read_units"):
        values = [getattr(run, name) for run in runs]
        print(f"{name}: median {median(values):.1f}, p99 {percentile(values, 0.99):.1f}")
    assert exact >= 495


@endpoint("GET /v1/me/network")
def plain_network(request: Request) -> Network:
    """One Query for each neighbour, on the smallest items there are, and no check of privacy."""

    def friends_of(user_id):
        return {edge.other_id for edge in store.query_all(Friend, user_id, consistent=False)}

    first = friends_of(request.user_id)
    second = set().union(*each(friends_of, first)) - first - {request.user_id}
    return Network(first_degree=len(first), second_degree=len(second), exact=True)


def compare_with_plain(world, clients):
    packed_network, ratios = world.runtime.functions[NETWORK], []
    for client in clients:
        results = []
        for function in (plain_network, packed_network):
            world.runtime.functions[NETWORK] = function
            world.wait(5)
            with measuring(world) as runs:
                reply = client.get("/v1/me/network", via="friends")
            results.append((reply.json, len(reply.usage.calls), runs[0].cpu_ms, runs[0].read_units))
        (expected, *plain), (answer, *packed) = results
        assert answer == expected
        ratios.append([theirs / ours for theirs, ours in zip(plain, packed, strict=True)])
    calls, cpu, units = zip(*ratios, strict=True)
    for name, values in {"calls": calls, "handler CPU": cpu, "read units": units}.items():
        print(f"plain / packed, {name}: median {median(values):.1f}, least {min(values):.1f}")
    assert min(calls) >= 10
    assert median(cpu) >= 5


def test_facebook(world):
    graph = networkx.Graph(edges := edge_list.read(public_data(FACEBOOK)).edges)
    people = imported(world, edges, "friends")

    for via in ("friends", "follows"):
        for label, degrees in {"0": (347, 1171), "107": (1045, 1641)}.items():
            network = people[label].get("/v1/me/network", via=via)
            assert (network["first_degree"], network["second_degree"]) == degrees
        assert people["107"].get(f"/v1/users/{people['1684'].id}/mutuals", via=via)["total"] == 14
        assert people["0"].get(f"/v1/users/{people['3980'].id}/distance", via=via)["distance"] == 4
    check_distances(world, graph, people, "friends")
    sociable = [label for label in sorted(graph) if graph.degree(label) >= 100]
    compare_with_plain(world, [people[label] for label in random.Random(1).sample(sociable, 40)])
    with_100 = [people[label] for label in sociable if graph.degree(label) <= 102]
    for path in ("/v1/me/network", "/v1/me/suggestions/users"):
        world.wait(5)
        with measuring(world) as runs:
            for client in with_100:
                client.get(path, via="friends")
                world.wait(5)
        cpu_ms, units = median(run.cpu_ms for run in runs), max(run.read_units for run in runs)
        print(f"{path}, 100 friends: median {cpu_ms:.1f} ms, at most {units} read units")


def test_wiki_vote(world):
    graph = networkx.DiGraph(edges := edge_list.read(public_data(WIKI_VOTE)).edges)

    check_distances(world, graph, imported(world, edges, "follows"), "follows")


def test_suggestions_find_hidden_friendships(world):
    chance, edges = random.Random(1), edge_list.read(public_data(FACEBOOK)).edges
    chance.shuffle(edges)
    hidden, kept = networkx.Graph(edges[: len(edges) // 10]), edges[len(edges) // 10 :]
    graph, people = networkx.Graph(kept), imported(world, kept, "friends")

    recalls, by_shared_friends = [], []
    for label in sorted(set(hidden) & set(graph)):
        page = people[label].get("/v1/me/suggestions/users", via="friends", limit=10)
        suggested = {item["user"]["username"].removeprefix("user_") for item in page["items"]}
        shared = Counter(far for near in graph[label] for far in graph[near])
        ranked = [
            far for far, _ in shared.most_common() if far not in graph[label] and far != label
        ]
        for results, top in ((recalls, suggested), (by_shared_friends, set(ranked[:10]))):
            results.append(len(top.intersection(hidden[label])) / len(hidden[label]))
    print(f"\nrecall at 10, {len(recalls)} people: {mean(recalls):.3f}")
    print(f"ranking by shared friends: {mean(by_shared_friends):.3f}")
    assert mean(recalls) >= 0.57


@pytest.mark.parametrize("friends_each", [100, 5000])
def test_five_thousand_friends(world, ada, ben, friends_each):
    """Few of the friends' friends are shared, which is the worst case for memory."""
    friends = [ids.new_id() for _ in range(5000)]
    items = [Pair.key(ada.id, one).new(friend=True, following_since=1) for one in friends]
    # Ben's side of a search is too large to be packed, so Ada's has to do all the work.
    wires = [Neighbours.key(ben.id, "friends").new(overflowed=True).to_wire()]
    for number, friend in enumerate(friends):
        if number * friends_each < 1_000_000:
            strangers = [ids.new_id() for _ in range(friends_each)]
            packed = {"B": b64encode(bytes.fromhex("".join(sorted(strangers)))).decode()}
        wires.append(Neighbours.key(friend, "friends").to_wire() | {"packed": packed})
        items.append(Profile.key(friend).new(username=friend, created_at=0))
    world.runtime.table.storage.load([*wires, *(item.to_wire() for item in items)])
    queries = {
        "/v1/me/network": {},
        "/v1/me/suggestions/users": {},
        "/v1/me/introductions": {"to": ben.id},
        "/v1/me/distances": {"to": ",".join([ben.id, *friends[:19]])},
        f"/v1/users/{ben.id}/distance": {},
        f"/v1/users/{friends[0]}/mutuals": {},
    }
    at_rest = megabytes_once_imported("kithly_functions.graph.api.suggest_users")
    print()
    for path, query in queries.items():
        world.wait(5)
        with measuring(world) as runs:
            reply = ada.get(path, via="friends", **query)
        world.wait(5)
        tracemalloc.start()
        ada.get(path, via="friends", **query)
        megabytes = at_rest + tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        name, cpu_ms = path.rpartition("/")[2], runs[0].cpu_ms
        print(f"{name}: {cpu_ms:.0f} ms, {megabytes:.0f} MB, exact {reply['exact']}")
        assert cpu_ms <= 1000
        assert megabytes <= 256


def megabytes_once_imported(module):
    """Of a new process that has also made its DynamoDB client, as Linux reports it."""
    program = (
        f"import {module}, kithly.platform.aws as aws; aws.client('dynamodb');"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    return int(subprocess.check_output([sys.executable, "-c", program])) / 1024
