"""The backup file: a ZIP archive, written and read a line or a block at a time.

| `facts.jsonl` | One item a line, in DynamoDB's JSON, without its counts |
| `files/<key>` | Each media file, under its key in the bucket |
| `manifest.json` | The format, how many facts there are, and each file's content type |
"""

import json
import lzma
import shutil
import zipfile
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import IO

from pydantic import BaseModel

from kithly.features.accounts import erased_ids
from kithly.lifecycle import schema
from kithly.platform import bucket, clock, ids
from kithly.platform.store import Item
from kithly.platform.store.edges import Counted
from kithly.platform.store.model import Wire, model_of

FORMAT = 1
PREFIXES = (bucket.SERVED, bucket.UPLOADS)

_MANIFEST, _FACTS, _FILES = "manifest.json", "facts.jsonl", "files/"
_LONGEST_LINE = 4 * 2**20
"""An item holds 400 KB, and JSON's escapes can make that six times as long."""
_BLOCK = 2**20
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError)


class Unreadable(Exception):
    pass


class _Versioned(BaseModel):
    kithly_backup_format: int


class Manifest(_Versioned):
    id: str
    begun_at: int
    facts: int = 0
    files: dict[str, str] = {}


def write(
    out: IO[bytes], items: Iterable[Wire], files: Iterable[tuple[str, bucket.Download]]
) -> Manifest:
    """Keeps the facts among `items`."""
    manifest = Manifest(kithly_backup_format=FORMAT, id=ids.new_id(), begun_at=clock.now())
    with zipfile.ZipFile(out, "w") as archive:
        with archive.open(_entry(_FACTS, zipfile.ZIP_DEFLATED), "w", force_zip64=True) as lines:
            for wire in erased_ids.without_leftovers(items):
                if kept := _kept_attributes(model_of(wire)):
                    fact = {name: value for name, value in wire.items() if name in kept}
                    lines.write(
                        json.dumps(fact, separators=(",", ":"), default=_base64).encode() + b"\n"
                    )
                    manifest.facts += 1
        for key, download in files:
            with closing(download.body), archive.open(_entry(_FILES + key), "w") as copy:
                shutil.copyfileobj(download.body, copy, _BLOCK)
            manifest.files[key] = download.content_type
        archive.writestr(_entry(_MANIFEST, zipfile.ZIP_DEFLATED), manifest.model_dump_json())
    return manifest


def _base64(binary: bytes) -> str:
    return b64encode(binary).decode()


def _entry(name: str, compression: int = zipfile.ZIP_STORED) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name, clock.to_datetime(clock.now()).timetuple()[:6])
    entry.compress_type, entry.external_attr = compression, 0o600 << 16
    return entry


@cache
def _kept_attributes(model: type[Item] | None) -> set[str]:
    """What a fact declares, which leaves out a gate's request counts too."""
    if model is None or not model.FACT:
        return set()
    counts = [*model.counts(), "counts_version"] if issubclass(model, Counted) else []
    return model.get_attributes().keys() - counts


class Backup:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        if _MANIFEST not in archive.namelist():
            raise Unreadable("It is not a Kithly backup: it has no manifest.")
        manifest = archive.read(_MANIFEST)
        if (found := _Versioned.model_validate_json(manifest).kithly_backup_format) > FORMAT:
            raise Unreadable(f"It has format {found}, and this Kithly reads up to {FORMAT}.")
        self.manifest = Manifest.model_validate_json(manifest)

    def facts(self) -> Iterator[Item]:
        with self._archive.open(_FACTS) as lines:
            for number, line in enumerate(iter(lambda: lines.readline(_LONGEST_LINE), b""), 1):
                yield _fact(number, line)

    def file(self, key: str) -> IO[bytes]:
        return self._archive.open(_FILES + key)

    def check(self) -> Iterator[int]:
        """Reads it all, which tests every checksum. Yields 1 for each fact and file."""
        with _reading():
            found = 0
            for found, _ in enumerate(self.facts(), 1):  # noqa: B007
                yield 1
            if found != self.manifest.facts:
                raise Unreadable(f"It holds {found:,} facts of {self.manifest.facts:,}.")
            for key in self.manifest.files:
                if not key.startswith(PREFIXES):
                    raise Unreadable(f"Its file {key!r} is not media.")
                with self.file(key) as content:
                    while content.read(_BLOCK):
                        pass
                yield 1


@contextmanager
def opened(path: Path) -> Iterator[Backup]:
    try:
        source = path.open("rb")
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from None
    with source:
        with _reading():
            backup = Backup(zipfile.ZipFile(source))
        yield backup


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, *schema.MALFORMED) as error:
        reason = str(error).partition("\n")[0]
        raise Unreadable(f"It is damaged, cut short or not a Kithly backup: {reason}.") from None


def _fact(number: int, line: bytes) -> Item:
    try:
        wire = json.loads(line)
        model = model_of(wire)
        if model is None or not model.FACT:
            raise Unreadable(f"Fact {number:,} is of a kind that this Kithly does not know.")
        if unknown := wire.keys() - _kept_attributes(model):
            raise Unreadable(f"Fact {number:,} has an unknown attribute, {min(unknown)!r}.")
        return model.from_wire(wire)
    except schema.MALFORMED:
        raise Unreadable(f"Fact {number:,} is damaged.") from None


schema.models()  # `model_of` knows only what has been imported.
