"""The files that carry findings and tallies from one pass to the next, each to its segment."""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from kithly.lifecycle.upkeep.counts import Tallies
from kithly.lifecycle.upkeep.inspecting import Finding
from kithly.lifecycle.upkeep.messages import ScanStep
from kithly.platform import bucket, store
from kithly.platform.parallel import each
from kithly.platform.store import Key
from kithly.platform.store.model import MODELS


@dataclass
class Output:
    findings: list[Finding] = field(default_factory=list)
    tallies: Tallies = field(default_factory=lambda: defaultdict(Counter))

    def add(self, findings: Iterable[Finding], tallies: Tallies) -> None:
        self.findings += findings
        for key, tally in tallies.items():
            self.tallies[key].update(tally)


def folder(run_id: str) -> str:
    return f"{bucket.UPKEEP}{run_id}/"


def scatter(task: ScanStep, attempt: str, output: Output) -> None:
    """Writes a file for each segment. All that is said of one item goes to the same one."""
    parts = [Output() for _ in range(task.segments)]
    for finding in output.findings:
        parts[zlib.crc32(finding.pk.encode()) % task.segments].findings.append(finding)
    for key, tally in output.tallies.items():
        parts[zlib.crc32(key.pk.encode()) % task.segments].tallies[key] = tally
    each(lambda segment: put(task, attempt, segment, parts[segment]), range(task.segments))


def put(task: ScanStep, attempt: str, segment: int, output: Output) -> None:
    tallies = [
        [key.model.PARTITION, key.model.KIND, key.owner, key.name, tally]
        for key, tally in output.tallies.items()
    ]
    body = json.dumps([output.findings, tallies]).encode()
    bucket.put(_name(task, attempt, segment), body, "application/json")


def gather(writers: Iterable[ScanStep], segment: int) -> Output:
    """All that these finished steps wrote for one segment."""
    tasks = {task.segment_key: task for task in writers}
    shares = store.get_many(tasks).items()
    names = [_name(tasks[key], one, segment) for key, share in shares for one in share.attempts]
    output = Output()
    for findings, rows in each(_read, names):
        tallies = {Key(MODELS[row[0], row[1]], row[2], row[3]): row[4] for row in rows}
        output.add((Finding(*fields) for fields in findings), tallies)
    return output


def _name(task: ScanStep, attempt: str, segment: int) -> str:
    return f"{folder(task.run_id)}{attempt}-{segment}.json"


def _read(name: str) -> Any:
    with closing(bucket.download(name).body) as body:
        return json.loads(body.read())
