"""SQL over a copy of the event log, with DuckDB."""

import shutil
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import takewhile
from pathlib import Path

import duckdb

from kithly.features.events import log
from kithly.platform import bucket, clock
from kithly.platform.parallel import each


def files(since: date | None, until: date | None) -> list[bucket.File]:
    """Both days are included. S3 may be late in removing old files, so they are left out here."""
    oldest = clock.to_datetime(clock.now()).date() - timedelta(log.KEPT_DAYS)
    listed = bucket.files(bucket.EVENTS, after=log.folder(max(since or oldest, oldest)))
    return list(takewhile(lambda file: _day(file) <= str(until or date.max), listed))


def copy(files: Sequence[bucket.File], folder: Path) -> None:
    """Into one file for each day: gzip files can be joined, and DuckDB opens few faster."""
    downloads = each(lambda file: bucket.download(file.key).body, files)
    for file, download in zip(files, downloads, strict=True):
        with download, (folder / f"{_day(file)}.jsonl.gz").open("ab") as joined:
            shutil.copyfileobj(download, joined)


def database(folder: Path) -> duckdb.DuckDBPyConnection:
    """With the table `events`, which has each event in `folder` once."""
    config = {"autoinstall_known_extensions": "false", "temp_directory": str(folder / "spill")}
    db = duckdb.connect(config={**config})
    db.execute("SET TimeZone = 'UTC'")
    columns = ", ".join(f"{name} {kind}" for name, kind in log.COLUMNS.items())
    db.execute(f"CREATE TABLE events ({columns}, {log.PARTITION} date)")
    if paths := [str(path) for path in folder.glob("*.jsonl.gz")]:
        rows = "read_ndjson(?, columns = ?, hive_partitioning = false)"
        insert = f"INSERT INTO events SELECT DISTINCT *, created_at::date FROM {rows}"
        db.execute(insert, [paths, log.COLUMNS])
    return db


def _day(file: bucket.File) -> str:
    return file.key.split("/")[1].partition("=")[2]
