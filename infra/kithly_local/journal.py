"""Durability: the table, the bucket's index and work still queued, written through to SQLite."""

import json
import secrets
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kithly.platform.store.model import Wire
from kithly_local.table.storage import Edit

FORMAT = 1

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS items (pk TEXT, sk TEXT, item TEXT, PRIMARY KEY (pk, sk)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS parcels (id INTEGER PRIMARY KEY AUTOINCREMENT, queue TEXT, body TEXT);
CREATE TABLE IF NOT EXISTS secrets (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS files (
    key TEXT PRIMARY KEY, name TEXT, size INTEGER, content_type TEXT, written_at INTEGER
);
"""


_DISK_FAULTS = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


class NewerFormat(Exception):
    pass


class Damaged(Exception):
    pass


class DiskFault(Exception):
    """The disk refused a write, perhaps only for now."""


class Journal:
    """With no path, it lasts as long as the process."""

    def __init__(self, path: Path | None, *, must_hold_data: bool = False) -> None:
        self.fault: DiskFault | None = None
        """The disk's last refusal, until `check_disk` finds that it is over."""
        self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
        self._lock = threading.RLock()
        self._depth = 0
        self._on_commit: list[Callable[[], object]] = []
        with self.watching_disk():
            (found,) = self._db.execute("PRAGMA user_version").fetchone()
            self.is_new = found == 0
            if found > FORMAT:
                raise NewerFormat(f"{path} has format {found}; this Kithly reads up to {FORMAT}.")
            if self.is_new and must_hold_data:
                raise Damaged("its database holds nothing")
            if path:
                self._check_whole(path)
            self._db.executescript(f"{_SCHEMA} PRAGMA user_version = {FORMAT};")

    def _check_whole(self, path: Path) -> None:
        (page_size,) = self._db.execute("PRAGMA page_size").fetchone()
        log = Path(f"{path}-wal")
        # SQLite reads a page that is cut short as zeros. A log that is left over completes it.
        if path.stat().st_size % page_size and not (log.exists() and log.stat().st_size):
            raise Damaged(f"{path.name} is cut short")
        if self._db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Damaged(f"{path.name} fails SQLite's check")

    @contextmanager
    def atomically(self) -> Iterator[sqlite3.Connection]:
        """Only the outermost of nested blocks commits."""
        with self._lock:
            self._depth += 1
            try:
                if self._depth > 1:
                    yield self._db
                else:
                    self._on_commit.clear()
                    with self.watching_disk(), self._db:
                        yield self._db
                    for action in self._on_commit:
                        action()
            finally:
                self._depth -= 1

    def on_commit(self, action: Callable[[], object]) -> None:
        """Inside `atomically`: keeps what is in memory from running ahead of the disk."""
        self._on_commit.append(action)

    @contextmanager
    def watching_disk(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            if (
                isinstance(error, sqlite3.Error)
                and error.sqlite_errorcode & 0xFF not in _DISK_FAULTS
            ):
                raise
            self.fault = DiskFault(f"The data folder's disk is full or failing ({error}).")
            raise self.fault from error

    def check_disk(self) -> DiskFault | None:
        """After a refusal, tries one small write. Gives the fault if it persists."""
        if self.fault:
            with suppress(DiskFault), self._lock:
                with self.atomically() as db:
                    db.execute(f"PRAGMA user_version = {FORMAT}")
                self.fault = None
        return self.fault

    def items(self) -> Iterator[Wire]:
        return (json.loads(item) for (item,) in self._db.execute("SELECT item FROM items"))

    def save(self, edits: list[Edit]) -> None:
        stored = [(*edit.address, json.dumps(edit.new)) for edit in edits if edit.new]
        removed = [edit.address for edit in edits if not edit.new]
        with self.atomically() as db:
            db.executemany("REPLACE INTO items VALUES (?, ?, ?)", stored)
            db.executemany("DELETE FROM items WHERE pk = ? AND sk = ?", removed)

    def parcels(self) -> Iterable[tuple[int, str, str]]:
        return self._db.execute("SELECT id, queue, body FROM parcels ORDER BY id")

    def add_message(self, queue: str, body: str) -> int:
        with self.atomically() as db:
            return (
                db.execute("INSERT INTO parcels VALUES (NULL, ?, ?)", (queue, body)).lastrowid or 0
            )

    def remove_messages(self, message_ids: Iterable[int]) -> None:
        with self.atomically() as db:
            db.executemany("DELETE FROM parcels WHERE id = ?", [(each,) for each in message_ids])

    def secret(self, name: str) -> str:
        """Generated on first use."""
        with self.atomically() as db:
            db.execute("INSERT OR IGNORE INTO secrets VALUES (?, ?)", (name, secrets.token_hex(32)))
            return str(
                db.execute("SELECT value FROM secrets WHERE name = ?", (name,)).fetchone()[0]
            )

    def close(self) -> None:
        with self._lock:
            self._db.close()
