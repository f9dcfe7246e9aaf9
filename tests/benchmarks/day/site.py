"""Fills the table with a graph and its recent posts, as each design would have left them."""

from collections import defaultdict
from heapq import nlargest

from kithly.features.feeds import publishing, pulling
from kithly.features.graph.items import Follower
from kithly.model.pairs import Pair
from kithly.model.posts import Post
from kithly.model.profiles import Profile
from kithly.platform import clock, ids, store
from kithly_local.gateway import Gateway
from tests.benchmarks.day import baselines
from tests.harness.client import Client

HISTORY_DAYS = 10
_TIMELINE_DEPTH = 220


def preload(world, items):
    world.runtime.table.storage.load(item.to_wire() for item in items)


def build(world, workload, sampled_readers):
    """Returns a client for each label."""
    world.runtime.functions |= baselines.FUNCTIONS
    world.runtime.gateway = Gateway(world.runtime.functions)
    user_ids = {label: f"{workload.chance.getrandbits(63):016x}" for label in workload.people}
    preload(world, _graph(workload, user_ids))
    history = defaultdict(list)
    for moment, label in workload.posts(clock.now() - HISTORY_DAYS * clock.DAY, HISTORY_DAYS):
        post_id = f"{ids.time_prefix(moment)}00000{(author := user_ids[label])}"
        history[label].append(post_id)
        post = Post.key(post_id).new(author_id=author, text=workload.text())
        preload(world, [post, baselines.Indexed.at(author, post_id).new()])
    for label in sampled_readers:
        posts = (each for author in (label, *workload.following[label]) for each in history[author])
        newest = nlargest(_TIMELINE_DEPTH, posts)
        for timeline in baselines.TIMELINES:
            preload(world, (timeline.at(user_ids[label], each).new() for each in newest))
    for author in store.get_many(Profile.key(user_ids[each]) for each in workload.active).values():
        pulling.switch_if_due(author, publishing.refresh_outbox(author.id))
    world.settle()
    return {label: Client(world, user_id) for label, user_id in user_ids.items()}


def _graph(workload, user_ids):
    now = clock.now()
    for number, (label, user_id) in enumerate(user_ids.items()):
        yield Profile.key(user_id).new(
            username=f"user_{number}",
            email=f"user_{number}@example.com",
            bio="x" * 80,
            created_at=now,
            following=len(workload.following[label]),
            followers=len(workload.followers[label]),
        )
        for followed in map(user_ids.get, workload.following[label]):
            yield Pair.key(user_id, followed).new(following_since=now)
            yield Follower.key(followed, user_id).new()
