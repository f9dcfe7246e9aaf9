"""Runs episodes until enough operations are done, or one breaks a promise."""

import argparse
import random
import time
import traceback
from collections import Counter
from itertools import count

import pytest

from tests.simulation.episode import Episode
from tests.simulation.findings import Finding
from tests.simulation.safeguards import SAFEGUARDS


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--seed", default=str(random.randrange(10**6)))
    parser.add_argument("--operations", type=int, default=100_000)
    parser.add_argument("--replay", metavar="SEED/EPISODE", help="one episode, with its trace")
    parser.add_argument("--keep-going", action="store_true", help="list every episode that fails")
    parser.add_argument("--without", choices=SAFEGUARDS, help="take a safeguard out first")
    given = parser.parse_args()
    if given.without:
        SAFEGUARDS[given.without](pytest.MonkeyPatch())
    if given.replay:
        return not _passes(Episode(given.replay, verbose=True), given.replay)
    return soak(given.seed, given.operations, given.keep_going)


def soak(seed, operations, keep_going):
    tally, began = Counter(), time.process_time()
    print(f"Seed {seed}", flush=True)
    for number in count():
        episode = Episode(name := f"{seed}/{number}")
        tally["failed episodes"] += not _passes(episode, name)
        tally += episode.tally + Counter(episodes=1)
        if tally["operations"] >= operations or (tally["failed episodes"] and not keep_going):
            break
    for what, total in sorted(tally.items()):
        print(f"{total:>12,}  {what}")
    spent = time.process_time() - began
    print(f"{spent:.0f} s of CPU, {1000 * spent / max(tally['operations'], 1):.1f} ms an operation")
    return bool(tally["failed episodes"])


def _passes(episode, name):
    try:
        episode.run()
    except Exception as failure:
        print(failure if isinstance(failure, Finding) else traceback.format_exc())
        print(f"Episode {name} failed. Replay it with: make replay EPISODE={name}", flush=True)
        return False
    print(f"Episode {name} passed, with trace {episode.trace.digest:08x}", flush=True)
    return True
