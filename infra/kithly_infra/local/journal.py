"""Durability: the table, the bucket's index and work still queued, written through to SQLite."""

import json
import secrets
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kithly.store.model import Wire
from kithly_infra.local.table.storage import Edit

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


class NewerFormat(Exception):
    pass


class Journal:
    """With no path, it lasts as long as the process."""

    def __init__(self, path: Path | None) -> None:
        self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
        self._lock = threading.RLock()
        self._depth = 0
        (found,) = self._db.execute("PRAGMA user_version").fetchone()
        self.is_new = found == 0
        if found > FORMAT:
            raise NewerFormat(f"{path} has format {found}; this Kithly reads up to {FORMAT}.")
        self._db.executescript(f"{_SCHEMA} PRAGMA user_version = {FORMAT};")

    @contextmanager
    def atomically(self) -> Iterator[sqlite3.Connection]:
        """Only the outermost of nested blocks commits."""
        with self._lock:
            self._depth += 1
            try:
                if self._depth > 1:
                    yield self._db
                else:
                    with self._db:
                        yield self._db
            finally:
                self._depth -= 1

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

    def add_parcel(self, queue: str, body: str) -> int:
        with self.atomically() as db:
            return (
                db.execute("INSERT INTO parcels VALUES (NULL, ?, ?)", (queue, body)).lastrowid or 0
            )

    def remove_parcels(self, parcel_ids: Iterable[int]) -> None:
        with self.atomically() as db:
            db.executemany("DELETE FROM parcels WHERE id = ?", [(each,) for each in parcel_ids])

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
