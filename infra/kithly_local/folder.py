"""A data folder, which one process holds at a time."""

import fcntl
import gc
import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from kithly_local.journal import Damaged
from kithly_local.runtime import DATABASE, FILES, Runtime

_SERVER_FILE = "server.json"
_SEEDING_FILE = "seeding"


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
        if (folder / _SEEDING_FILE).exists():
            _discard_half_a_demo(folder)
        # The table is millions of small objects with no cycles: collections would only walk them.
        gc.set_threshold(50_000, 20, 1000)
        runtime = _load(folder)
        gc.freeze()
        try:
            yield runtime
        finally:
            runtime.journal.close()


def _load(folder: Path) -> Runtime:
    try:
        return Runtime(folder)
    except (Damaged, sqlite3.DatabaseError, json.JSONDecodeError) as cause:
        raise Damaged(
            f"The data folder {folder} is damaged ({cause}). Restore a backup into a new one."
        ) from None


@contextmanager
def seeding(folder: Path) -> Iterator[None]:
    """For a new folder. If the block does not end, the folder is new again when next opened."""
    (folder / _SEEDING_FILE).touch()
    yield
    (folder / _SEEDING_FILE).unlink()


def _discard_half_a_demo(folder: Path) -> None:
    shutil.rmtree(folder / FILES, ignore_errors=True)
    for suffix in ("-wal", "-shm", ""):
        (folder / f"{DATABASE}{suffix}").unlink(missing_ok=True)
    (folder / _SEEDING_FILE).unlink()


def announce(folder: Path, server: RunningServer) -> None:
    (folder / _SERVER_FILE).touch(mode=0o600)
    (folder / _SERVER_FILE).write_text(json.dumps(server._asdict()))


def running_server(folder: Path) -> RunningServer | None:
    try:
        return RunningServer(**json.loads((folder / _SERVER_FILE).read_text()))
    except (FileNotFoundError, json.JSONDecodeError):  # No server, or one that is just starting.
        return None
