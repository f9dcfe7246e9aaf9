"""Where things are."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
_PUBLIC_DATA = Path(os.environ.get("PUBLIC_DATA", ROOT.parent / "shared" / "data"))


def public_data(name):
    """A file of a public data set. These are not part of the project, so the test may skip."""
    if not (_PUBLIC_DATA / name).exists():
        pytest.skip(f"{name} is not in {_PUBLIC_DATA}; set PUBLIC_DATA to its folder")
    return _PUBLIC_DATA / name
