"""Cleans files in a child process, since a damaged one can crash or hang a decoder.

The child is kept for the next file, and ends when its parent does.
"""

import os
import resource
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection, Pipe
from pathlib import Path

from kithly.features.media.cleaning import sniffing
from kithly.features.media.cleaning.result import CUT_SHORT, Cleaned, Rejected
from kithly.features.media.formats import MB

MAX_SECONDS = 40
MAX_MEMORY = 1536 * MB

_TOO_COSTLY = "The file takes too much time or memory to read."
_CRASHES = (signal.SIGSEGV, signal.SIGBUS, signal.SIGABRT, signal.SIGFPE, signal.SIGILL)
_REASONS = {-signal.SIGALRM: _TOO_COSTLY} | {-each: CUT_SHORT for each in _CRASHES}
"""By exit status. Any other end is no fault of the file's."""


def clean(source: Path, target: Path) -> Cleaned:
    """Writes `target`, or raises Rejected. One at a time."""
    process, pipe = child()
    try:
        pipe.send((source, target))
        outcome: Cleaned | Rejected = pipe.recv()
    except (EOFError, OSError):
        child.cache_clear()
        if process.wait() not in _REASONS:
            raise
        outcome = Rejected(_REASONS[process.returncode])
    if isinstance(outcome, Rejected):
        raise outcome
    return outcome


@cache
def child() -> tuple[subprocess.Popen[bytes], Connection]:
    ours, theirs = Pipe()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            pass_fds=[theirs.fileno()],
            start_new_session=True,  # So that Ctrl-C is the parent's alone.
        )
    return process, ours


def _serve(pipe: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    while True:
        task = pipe.recv()
        signal.alarm(MAX_SECONDS)
        outcome = _outcome(*task)
        signal.alarm(0)
        pipe.send(outcome)


def _outcome(source: Path, target: Path) -> Cleaned | Rejected:
    # Imported late: the libraries are in the media worker's layer alone, and each is slow to load.
    try:
        container = sniffing.container_of(source)
        if sniffing.kind_of(container) == "video":
            from kithly.features.media.cleaning import videos

            return videos.clean(source, target, container.lower())
        from kithly.features.media.cleaning import images

        return images.clean(source, target, container)
    except Rejected as reason:
        return reason
    except MemoryError:
        return Rejected(_TOO_COSTLY)


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        _serve(Connection(int(sys.argv[1])))
