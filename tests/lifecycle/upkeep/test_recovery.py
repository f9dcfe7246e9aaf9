"""The manual's way back from a disaster, as it is written there, in an account on moto."""

import json
import re
import shutil
import subprocess
import sys

from tests.harness.paths import ROOT
from tests.harness.shell import offline_shell

NAMES = {"OLD_TABLE": "old-table", "OLD_BUCKET": "old-bucket", "NEW_STAGE": "test"}


def runbook():
    _, section = (ROOT / "docs" / "operating.md").read_text().split("## Recovering from a disaster")
    script = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1].replace("\\\n", "")
    return re.sub("|".join(NAMES), lambda name: NAMES[name[0]], script)


def test_the_runbook_leads_from_a_copy_of_a_table_to_a_served_feed(tmp_path):
    site = shutil.copytree(ROOT / "tests" / "formats" / "1" / "data", tmp_path / "site")
    shell = offline_shell(tmp_path)
    command = [sys.executable, "-m", "tests.lifecycle.upkeep.mock_recovery", site, runbook()]

    ran = subprocess.run(command, cwd=tmp_path, env=shell, capture_output=True, text=True)

    assert ran.returncode == 0, ran.stderr
    report = json.loads(ran.stdout.splitlines()[-1])
    assert "No differences" in report["printed"][-1], report["printed"]
    assert [post["text"] for post in report["feed"]["items"]] == [
        "Still in the stream",
        "Still in a queue #tulips",
        "Pushed to those who hold a lease",
    ]
    assert report["files"] >= 2
    no_table, foreign, no_bucket = report["refusals"]
    assert no_table.startswith("Cannot read the table absent")
    assert "is not Kithly's" in foreign
    assert no_bucket.startswith("Cannot read the bucket absent")
    assert not (tmp_path / "refused.zip").exists()
