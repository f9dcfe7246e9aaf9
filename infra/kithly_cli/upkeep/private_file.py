"""Writing a file of secrets, so that no part of it is left lying about."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO


@contextmanager
def appearing_whole(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it. Where it can be nameless until then, even a kill leaves none."""
    if (descriptor := _open_nameless(path.parent)) is not None:
        with os.fdopen(descriptor, "wb") as out:
            yield out
            _sync(out)
            # Giving any descriptor makes this `linkat`, which follows the link in /proc.
            os.link(f"/proc/self/fd/{descriptor}", path, src_dir_fd=descriptor)
        return
    with TemporaryDirectory(dir=path.parent, prefix=f"{path.name}.part-") as folder:
        (part := Path(folder, path.name)).touch(mode=0o600)
        with part.open("wb") as out:
            yield out
            _sync(out)
        part.replace(path)


def _open_nameless(folder: Path) -> int | None:
    """Linux can, on most file systems."""
    try:
        return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o600)
    except (AttributeError, OSError):
        return None


def _sync(out: IO[bytes]) -> None:
    out.flush()
    os.fsync(out.fileno())
