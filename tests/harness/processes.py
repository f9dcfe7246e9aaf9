"""The `kithly` command, in a process of its own."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from typing import NamedTuple

from tests.harness.paths import ROOT

_COMMAND = [sys.executable, "-m", "kithly_cli.main"]


class Server(NamedTuple):
    process: subprocess.Popen
    url: str
    banner: str


def _environment(settings):
    packages = os.pathsep.join(str(ROOT / each) for each in ("layers/core", "functions", "infra"))
    given = {f"KITHLY_{name.upper()}": str(value) for name, value in settings.items()}
    return os.environ | given | {"PYTHONPATH": packages}


def kithly(*arguments, **settings):
    command = [*_COMMAND, *map(str, arguments)]
    return subprocess.run(command, env=_environment(settings), capture_output=True, text=True)


@contextmanager
def serving(folder, *options, **settings):
    """`kithly serve` on a free loopback port. It is killed outright at the end."""
    data = [] if "--test" in options else [f"--data={folder}"]
    command = [*_COMMAND, "serve", "--port=0", *data, *options]
    log = folder.with_suffix(".log")
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=_environment(settings), stdout=output, stderr=output
        )
    try:
        eventually(lambda: process.poll() is not None or "/docs" in log.read_text())
        assert process.poll() is None, log.read_text()
        banner = log.read_text()
        yield Server(process, re.search(r"http://127\.0\.0\.1:\d+", banner)[0], banner)
    finally:
        process.kill()
        process.wait()


def eventually(check, seconds=120):
    """Waits for another process. Tests in one process drain the pump instead."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result
