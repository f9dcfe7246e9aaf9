"""The bucket's files. Each has a random name on disk, and a row in the journal under its key."""

import secrets
import shutil
import weakref
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import mkdtemp
from typing import IO, NamedTuple

from kithly.platform import bucket, clock
from kithly_local.calls import AwsError
from kithly_local.journal import DiskFault, Journal

_LAST = "\U0010ffff"


class Stored(NamedTuple):
    key: str
    name: str
    size: int
    content_type: str
    written_at: int


class Files:
    """With no folder, they last as long as this object."""

    def __init__(
        self, journal: Journal, folder: Path | None, announce: Callable[[Stored], None]
    ) -> None:
        self._journal, self._announce = journal, announce
        self._folder = folder or Path(mkdtemp(prefix="kithly-bucket-"))
        if folder is None:
            weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        self._folder.mkdir(exist_ok=True)
        named = {each.name for each in self.under("")}
        for path in self._folder.iterdir():
            if path.name not in named:  # Left by a crash between the disk and the journal.
                path.unlink()

    def discard(self) -> None:
        """Removes every file from the disk now. For a bucket that will not be used again."""
        shutil.rmtree(self._folder, ignore_errors=True)

    def path(self, file: Stored) -> Path:
        """Of a file that is whole."""
        path = self._folder / file.name
        if not path.exists() or path.stat().st_size != file.size:
            raise AwsError("InternalError", f"{path} ({file.key}) is missing or cut short.", 500)
        return path

    def get(self, key: str) -> Stored | None:
        return next(iter(self._select("key = ?", key)), None)

    def under(self, prefix: str, after: str = "", at_most: int = -1) -> list[Stored]:
        where = "key >= ? AND key < ? AND key > ? ORDER BY key LIMIT ?"
        return self._select(where, prefix, prefix + _LAST, after, at_most)

    def put(self, key: str, body: IO[bytes], content_type: str = "binary/octet-stream") -> None:
        name = secrets.token_hex(16)
        try:
            with self._journal.watching_disk(), (self._folder / name).open("wb") as disk:
                shutil.copyfileobj(body, disk)
                file = Stored(key, name, disk.tell(), content_type, clock.now())
            with self._journal.atomically() as db:
                replaced = self.get(key)
                db.execute("REPLACE INTO files VALUES (?, ?, ?, ?, ?)", file)
                self._announce(file)
        except DiskFault:
            self._unlink(name)
            raise
        if replaced:
            self._unlink(replaced.name)

    def delete(self, keys: Iterable[str]) -> None:
        with self._journal.atomically() as db:
            files = [file for file in map(self.get, keys) if file]
            db.executemany("DELETE FROM files WHERE key = ?", [(file.key,) for file in files])
        for file in files:
            self._unlink(file.name)

    def remove_expired(self) -> None:
        """What the bucket's lifecycle rules do on AWS."""
        for prefix, days in bucket.KEPT_DAYS.items():
            cutoff = clock.now() - days * clock.DAY
            self.delete(file.key for file in self.under(prefix) if file.written_at <= cutoff)

    def _unlink(self, name: str) -> None:
        (self._folder / name).unlink(missing_ok=True)

    def _select(self, where: str, *values: object) -> list[Stored]:
        with self._journal.atomically() as db:
            return [
                Stored(*row) for row in db.execute(f"SELECT * FROM files WHERE {where}", values)
            ]
