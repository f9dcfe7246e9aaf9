import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.harness.paths import ROOT
from tests.harness.processes import kithly

STORED = ROOT / "tests" / "formats" / "1"


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(STORED / "data", tmp_path / "data")


def cut_to(size):
    return lambda path: os.truncate(path, size(path.stat().st_size))


def overwrite_a_page(path):
    with path.open("r+b") as file:
        file.seek(5 * 4096)
        file.write(b"\xff" * 4096)


def garble_an_item(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE items SET item = substr(item, 1, 20) WHERE sk = 'PROFILE#'")


DAMAGE = {
    "half": cut_to(lambda size: size // 2),
    "its last bytes": cut_to(lambda size: size - 10),
    "empty": cut_to(lambda _: 0),
    "missing": lambda path: path.unlink(),
    "not a database": lambda path: path.write_text("hello " * 100),
    "a page": overwrite_a_page,
    "an item": garble_an_item,
}


def assert_refused_in_one_line(ran):
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 1), ran.stderr
    assert "is damaged" in ran.stderr


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_named_and_no_media_is_cleared_away(data, damage):
    DAMAGE[damage](data / "kithly.sqlite3")

    for _ in range(2):
        assert_refused_in_one_line(kithly("verify", "--data", data))
    assert len(list((data / "files").iterdir())) == len(list((STORED / "data/files").iterdir()))


@pytest.mark.parametrize(
    "command", [["serve", "--port=0"], ["token", "@ada"], ["events", "SELECT 1"]], ids=str
)
def test_other_commands_refuse_it_alike(data, command):
    DAMAGE["half"](data / "kithly.sqlite3")

    assert_refused_in_one_line(kithly(*command, "--data", data))


@pytest.mark.parametrize("damage", ["half", "missing"])
def test_a_damaged_media_file_is_not_backed_up_as_if_whole(data, tmp_path, damage):
    for path in (data / "files").iterdir():
        DAMAGE[damage](path)

    ran = kithly("backup", tmp_path / "backup.zip", "--data", data)

    assert ran.returncode == 1
    assert "is missing or cut short" in ran.stderr.splitlines()[-1]
    assert "Traceback" not in ran.stderr
    assert not (tmp_path / "backup.zip").exists()
