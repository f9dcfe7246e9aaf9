"""Turns the absence of an optional library into one line that says what to install."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal


@contextmanager
def needing(extra: Literal["local", "cdk"]) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as missing:
        library = (missing.name or "kithly").partition(".")[0]
        if library.startswith("kithly"):
            raise
        advice = f"Install Kithly again as kithly[{extra}]."
        raise SystemExit(f"kithly: This needs {library}. {advice}") from None
