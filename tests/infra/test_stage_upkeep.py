"""The operator's commands against a stage on moto, with the synthesized stack's outputs."""

import json
import subprocess
import sys

import pytest

from kithly_local.runtime import Runtime
from tests.harness.commands import commands_on
from tests.harness.media import upload
from tests.harness.shell import offline_shell

pytestmark = pytest.mark.xdist_group("synthesis")


def test_a_backup_goes_to_a_stage_and_back_and_work_set_aside_there_is_redriven(
    stack, world, ada, ben, cleo, tmp_path, monkeypatch
):
    kithly = commands_on(world, monkeypatch)
    ada.publish("Look", media_ids=[upload(ada)["id"]])
    kithly("backup", tmp_path / "local.zip")
    shell = offline_shell(tmp_path)
    arguments = [json.dumps(stack.root["Outputs"]), "local.zip", ada.id, ben.id, cleo.id]
    command = [sys.executable, "-m", "tests.infra.mock_upkeep", *arguments]

    ran = subprocess.run(command, cwd=tmp_path, env=shell, capture_output=True, text=True)

    assert ran.returncode == 0, ran.stderr
    report = json.loads(ran.stdout.splitlines()[-1])
    assert "No differences" in report["restore"]
    assert "holds data already" in report["again"]
    assert "Retried 2 stream, 1 follows." in report["redrive"]
    assert "kept in s3://kithly-stream-failures/poisoned." in report["redrive"]
    assert (report["followers"], report["kept"]) == (2, ["poisoned"])

    world.runtime = Runtime()
    assert kithly("restore", tmp_path / "from-stage.zip")[0] == 0, report["backup"]
    (post,) = world.visitor.walk("/v1/users/@ada/posts")
    assert world.browser.get(post["media"][0]["url"]).headers["Content-Type"] == "image/png"
    assert world.visitor.get("/v1/users/@ada")["counts"]["followers"] == 2
