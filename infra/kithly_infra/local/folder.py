"""A data folder, which one process holds at a time."""

import fcntl
import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from kithly_infra.local.runtime import Runtime

_SERVER_FILE = "server.json"


class InUse(Exception):
    pass


class RunningServer(NamedTuple):
    url: str
    key: str
    """Proves that a command can read the folder, and so may act on it through the server."""


@contextmanager
def opened(folder: Path) -> Iterator[Runtime]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InUse(f"Another kithly process is using {folder}.") from None
        (folder / _SERVER_FILE).unlink(missing_ok=True)
        # The table is millions of small objects with no cycles: collections would only walk them.
        gc.set_threshold(50_000, 20, 1000)
        runtime = Runtime(folder)
        gc.freeze()
        try:
            yield runtime
        finally:
            runtime.journal.close()


def announce(folder: Path, server: RunningServer) -> None:
    (folder / _SERVER_FILE).touch(mode=0o600)
    (folder / _SERVER_FILE).write_text(json.dumps(server._asdict()))


def running_server(folder: Path) -> RunningServer | None:
    path = folder / _SERVER_FILE
    return RunningServer(**json.loads(path.read_text())) if path.exists() else None
