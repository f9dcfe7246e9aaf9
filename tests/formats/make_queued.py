"""Writes a data folder with every kind of message queued.

    python -m tests.formats.make_queued FOLDER

Run it in a checkout of the release. The messages are those that its own code sent: the first of
each kind is held back from its worker, and the site goes on until every kind has been caught.
"""

import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest
import time_machine

from kithly.features.accounts import account_status
from kithly.lifecycle.erase.accounts import LAST_PASS_AFTER
from kithly.platform import bucket, clock
from kithly.platform.logs import logger
from kithly_cli.app import Failure
from kithly_cli.target import Target
from kithly_cli.upkeep import runs
from kithly_local.backlog import STREAM
from kithly_local.runtime import Runtime
from tests.conftest import START, UNLIMITED
from tests.events.receiver import SECRET, receiving
from tests.harness.media import announce, picture, saved, send, upload
from tests.harness.world import PASSWORD, World
from tests.notifications.steps import Listener, like, ticket

ROUNDS = 4
"""A message that is held back sends none after it, so each round reaches one step further."""


class HeldBack:
    def __init__(self, runtime):
        self.parcels = []
        self._runtime, self._deliver = runtime, runtime.pump.deliver
        self._workers = {
            queue: runtime.functions[consumer.function]
            for queue, consumer in runtime.pump.consumers.items()
            if queue != STREAM
        }
        self.wanted = {kind for worker in self._workers.values() for kind in worker.jobs}
        runtime.pump.deliver = self._deliver_the_rest

    def _deliver_the_rest(self, queue, parcels):
        if rest := [each for each in parcels if queue == STREAM or not self._hold(each)]:
            self._deliver(queue, rest)

    def _hold(self, parcel):
        decode = self._workers[parcel.queue].decode
        kinds = {type(each).__name__ for line in parcel.body.split("\n") for each in decode(line)}
        if not kinds & self.wanted:
            return False
        self.wanted -= kinds
        self.parcels.append(parcel)
        self._runtime.backlog.remove([parcel])
        return True


def a_star(world):
    """With enough followers and subscribers for their work to be split."""
    star, fans = world.user("star"), world.users(101, "fan")
    for fan in fans:
        fan.follow(star)
    for fan in fans[:12]:
        fan.put(f"/v1/subscriptions/users/{star.id}")
    world.settle()
    fans[0].feed()
    return star


def gather(world, number):
    """Everything that the round will then change or take away."""
    ada = world.sign_up(f"ada_{number}")
    ben, leaver, rude = (world.user(f"{name}_{number}") for name in ("ben", "leaver", "rude"))
    shy = world.user(f"shy_{number}", private=True)
    Listener(world, ticket(ben))
    for each in (leaver, rude):
        each.follow(ada), each.publish("Hello #tulips")
    ben.follow(shy)
    photo, spare = upload(ada), upload(ada)
    doomed = ada.publish("Doomed #typo", media_ids=[photo["id"]])
    like(ben, doomed), ben.publish("A comment", parent_id=doomed)
    for name in ("garden", "cellar", "attic"):
        ada.post("/v1/communities", name=f"{name}_{number}")
        ada.publish("Seeds #tulips", community=f"{name}_{number}", title="Seeds")
    world.settle()
    return ada, ben, leaver, rude, shy, spare["id"], doomed


def act(world, star, number, ada, ben, leaver, rude, shy, spare_id, doomed):
    garden, cellar, attic = (f"/v1/communities/{n}_{number}" for n in ("garden", "cellar", "attic"))
    post = ada.publish(f"Hello @ben_{number} #roses")
    steps = [
        lambda: star.publish(f"News {number}"),
        lambda: (like(ben, post), ben.publish("Lovely", parent_id=post)),
        lambda: ben.put(f"/v1/subscriptions/users/{ada.id}"),
        lambda: ben.put(f"/v1/users/{ada.id}/friend"),
        lambda: ben.put(f"/v1/users/{shy.id}/mute"),
        lambda: ben.patch("/v1/me", display_name="Benedict"),
        lambda: ben.put(f"{garden}/membership"),
        lambda: like(ada, ben.publish("Soil", community=f"garden_{number}", title="Soil")),
        lambda: ben.post("/v1/reports", post_id=post, reason="Spam"),
        lambda: ada.post("/v1/communities", name=f"shed_{number}"),
        lambda: ada.patch(cellar, private=True),
        lambda: ada.delete(attic),
        lambda: ada.delete(f"/v1/posts/{doomed}"),
        lambda: ada.delete(f"/v1/media/{spare_id}"),
        lambda: send(world, announce(ben, photo := saved(picture())), photo),
        lambda: ada.post(f"/v1/users/{ada.id}/exports"),
        lambda: ada.put("/v1/me/email", email=f"new_{number}@example.com", password=PASSWORD),
        lambda: shy.patch("/v1/me", private=False),
        lambda: account_status.change(rude.id, suspended=True),
        lambda: leaver.delete("/v1/me"),
    ]
    for step in steps:
        step()
        world.settle()
    world.configure(celebrity_followers=2)
    for fan in world.users(3, f"late_{number}"):
        fan.follow(ben)
    world.settle()
    world.configure(celebrity_followers=None)


def live(world):
    star = a_star(world)
    casts = [gather(world, number) for number in range(ROUNDS)]
    held = HeldBack(world.runtime)
    for number, cast in enumerate(casts):
        act(world, star, number, *cast)
    world.wait(LAST_PASS_AFTER / clock.SECOND)
    world.settle()
    with suppress(Failure):  # One of its messages is held back, so it cannot end.
        runs.verify(Target(world.runtime.pump.drain, world.runtime))
    assert not held.wanted, held.wanted
    for parcel in held.parcels:
        world.runtime.backlog.add(parcel.queue, [parcel.body])
    star.publish("Still in the stream")
    bucket.delete(file.key for file in bucket.files(bucket.EVENTS))  # Many files, and no work.


def make(folder):
    logger.setLevel("WARNING")
    folder.mkdir(parents=True)
    with time_machine.travel(START, tick=False) as traveller, pytest.MonkeyPatch.context() as patch:
        world = World(traveller, patch)
        world.runtime = Runtime(folder)
        with receiving() as receiver:
            world.configure(**UNLIMITED, webhook_url=receiver.url, webhook_secret=SECRET)
            live(world)
        world.runtime.journal.close()
    with closing(sqlite3.connect(folder / "kithly.sqlite3")) as database:
        database.execute("VACUUM")


if __name__ == "__main__":
    make(Path(sys.argv[1]))
