import sqlite3

import pytest

from kithly_local.journal import NewerFormat
from kithly_local.runtime import Runtime
from tests.harness.world import PASSWORD
from tests.lifecycle.erase.lives import assert_erased, finish


def test_items_tokens_and_queued_work_outlive_the_process(world, tmp_path):
    world.runtime = Runtime(tmp_path)
    ada, ben = world.users(2)
    ada.follow(ben)
    world.runtime.pump.drain("stream")
    post_id = ben.publish()

    world.runtime = Runtime(tmp_path)
    world.settle()

    assert ada.feed() == [post_id]
    assert (ben.counts()["followers"], ben.counts()["posts"]) == (1, 1)


def test_an_erasure_ends_though_the_process_restarts_before_its_last_pass(world, tmp_path):
    world.runtime = Runtime(tmp_path)
    ada = world.sign_up("ada")
    ada.delete("/v1/me", password=PASSWORD)
    world.settle()

    world.runtime = Runtime(tmp_path)
    finish(world)

    assert_erased(world, ada)


def test_each_folder_has_a_signing_secret_of_its_own(world, ada):
    assert ada.token
    world.runtime = Runtime()

    assert ada.attempt("GET", "/v1/me").problem == (401, "token_invalid")


def test_a_folder_from_a_later_release_is_refused(tmp_path):
    sqlite3.connect(tmp_path / "kithly.sqlite3").execute("PRAGMA user_version = 99")

    with pytest.raises(NewerFormat, match="format 99"):
        Runtime(tmp_path)
