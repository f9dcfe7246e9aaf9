"""The `kithly` command against the stage, once the tour has filled it."""

from zipfile import is_zipfile

from tests.e2e.cli import kithly


def test_smoke_passes(stage):
    steps = kithly("smoke", stage.url).splitlines()
    assert steps
    assert [step for step in steps if not step.startswith("ok")] == []


def test_verify_finds_no_difference(stage):
    stage.wait_for_workers()
    assert "No differences" in kithly("verify", "--stage", stage.name)


def test_the_event_log_has_what_happened(stage, ada):
    stage.wait_for_workers()
    query = f"SELECT type FROM events WHERE user_id = '{ada.id}'"
    assert "user.created" in kithly("events", "--stage", stage.name, query)


def test_a_stage_is_backed_up(stage, tmp_path):
    kithly("backup", "--stage", stage.name, file := tmp_path / "backup.zip")
    assert is_zipfile(file)
