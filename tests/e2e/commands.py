"""The `kithly` command against the stage, once the tour has filled it."""

import subprocess

from tests.e2e import config
from tests.e2e.client import Client, User
from tests.e2e.stages import Stage
from tests.e2e.uploads import SIZE, size_at, upload_picture


def kithly(*arguments):
    ran = subprocess.run(["kithly", *arguments], capture_output=True, text=True, timeout=420)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def test_smoke_passes(stage):
    assert "FAILED" not in kithly("smoke", stage.url)


def test_verify_finds_no_difference(stage):
    stage.wait_for_workers()
    assert "No differences" in kithly("verify", "--stage", stage.name)


def test_the_event_log_has_what_happened(stage, ada):
    stage.wait_for_workers()
    query = f"SELECT type FROM events WHERE user_id = '{ada.id}'"
    assert "user.created" in kithly("events", "--stage", stage.name, query)


def test_a_backup_restored_into_an_empty_stage_serves_a_feed(stage, ada, ben, tmp_path):
    ben.put(f"{ada.path}/follow")
    post_id = ada.publish(media_ids=[upload_picture(ada)["id"]])
    ben.put(f"/v1/posts/{post_id}/like")
    file, restored = tmp_path / "backup", Stage(config.EMPTY_STAGE)

    kithly("backup", "--stage", stage.name, file)
    kithly("restore", "--stage", restored.name, file)

    session = Client(restored.url, config.SERVICE_KEY).post(f"{ben.path}/tokens")
    (post,) = User(restored.url, session).items("/v1/feeds/home")
    assert (post["id"], post["counts"]["likes"]) == (post_id, 1)
    assert size_at(post["media"][0]["url"]) == SIZE
