"""Writes a backup and a data folder in today's format: `python -m tests.formats.make FOLDER`.

Those of a released format are never made again.
"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
import time_machine

from kithly.platform.logs import logger
from kithly_cli.upkeep import backups
from kithly_local.backlog import DEAD, STREAM
from kithly_local.runtime import Runtime
from tests.conftest import START, UNLIMITED
from tests.harness.media import announce, picture, saved, send
from tests.harness.world import World
from tests.lifecycle.upkeep.town import Town
from tests.notifications.steps import like


def leave_work_queued(world, town):
    """In the queues, among their dead letters, in the stream, and as an upload."""
    backlog = world.runtime.backlog
    town.dev.follow(town.cleo)
    world.runtime.pump.drain(STREAM)
    for letter in backlog.due("queue-follows"):
        backlog.move(letter, letter.queue + DEAD)
    like(town.eve, town.post)
    town.cleo.publish("Still in a queue #tulips")
    town.cleo.publish("A queued comment", parent_id=town.essay)
    town.dev.put("/v1/communities/garden/membership")
    world.runtime.pump.drain(STREAM)
    town.cleo.publish("Still in the stream")
    send(world, announce(town.dev, photo := saved(picture())), photo)


def make(folder):
    logger.setLevel("WARNING")
    (folder / "data").mkdir(parents=True)
    with time_machine.travel(START, tick=False) as traveller, pytest.MonkeyPatch.context() as patch:
        world = World(traveller, patch)
        world.configure(**UNLIMITED)
        world.runtime = Runtime(folder / "data")
        town = Town(world)
        town.fill_a_board()
        leave_work_queued(world, town)
        backups.save(folder / "backup.zip")
        world.runtime.journal.close()
    with closing(sqlite3.connect(folder / "data" / "kithly.sqlite3")) as database:
        database.execute("VACUUM")


if __name__ == "__main__":
    make(Path(sys.argv[1]))
