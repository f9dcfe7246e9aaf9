"""The pytest plugin. Every test run loads it once Kithly is installed, so it imports little.

The backend has a process of its own, because it takes over its process's AWS environment.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple, TextIO

import pytest

if TYPE_CHECKING:
    from kithly_local.testkit.client import Backend


class _Server(NamedTuple):
    url: str
    log: TextIO


@pytest.fixture
def kithly(_kithly_server: _Server, kithly_settings: dict[str, object]) -> Iterator["Backend"]:
    """A new, empty Kithly backend, with `url`, `service_key`, `user(name)` and `settle()`."""
    from kithly_local.testkit.client import Backend

    backend = Backend(_kithly_server.url)
    try:
        backend.reset(**kithly_settings)
        yield backend
    finally:
        sys.stderr.write(_kithly_server.log.read())  # pytest shows it if the test has failed.


@pytest.fixture
def kithly_settings() -> dict[str, object]:
    """Override this to give the `kithly` fixture settings, such as `{"post_max_chars": 280}`."""
    return {}


@pytest.fixture(scope="session")
def _kithly_server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[_Server]:
    path = tmp_path_factory.mktemp("kithly") / "server.log"
    # A developer's shell may name a real webhook or issuer, which no test should call.
    inherited = {name: text for name, text in os.environ.items() if not name.startswith("KITHLY_")}
    with (
        path.open("a") as output,
        path.open(encoding="utf-8", errors="replace") as log,
        subprocess.Popen(
            [sys.executable, "-P", "-m", "kithly_local.testkit"],
            env=inherited | {"PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=output,
            text=True,
        ) as process,
    ):
        assert process.stdout
        if not (url := process.stdout.readline().strip()):
            pytest.fail(f"Kithly did not start:\n{log.read()}", pytrace=False)
        yield _Server(url, log)
        process.terminate()
