import pytest

from kithly.features.media import formats
from kithly.platform import bucket, clock
from tests.harness.commands import commands_on
from tests.lifecycle.erase.lives import files
from tests.lifecycle.upkeep.town import Town

_built = []


@pytest.fixture
def town(world):
    """Built once, and copied into each test's world."""
    if not _built:
        town = Town(world)
        _built.append((town, world.runtime.table.items(), list(files()), clock.now()))
    town, items, stored_files, built_at = _built[0]
    world.wait((built_at - clock.now()) / clock.SECOND)
    world.runtime.table.storage.load(items)
    for key, content in stored_files:
        if key.startswith(bucket.SERVED):
            bucket.put(key, content, formats.type_of(key))
    return town.seen_from(world)


@pytest.fixture
def kithly(world, monkeypatch):
    return commands_on(world, monkeypatch)
