import json
import os
import subprocess
import sys

import pytest

from kithly_infra.cdk.stages import STAGES
from tests.harness.paths import ROOT
from tests.infra.assembly import synthesize

_OFFLINE = {
    "AWS_ACCESS_KEY_ID": "dummy",
    "AWS_SECRET_ACCESS_KEY": "dummy",
    "AWS_DEFAULT_REGION": "eu-west-1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "MOTO_ALLOW_NONEXISTENT_REGION": "true",  # It finds no Region for DynamoDB Streams.
}


@pytest.mark.xdist_group("synthesis")
def test_a_post_reaches_a_follower_on_unmodified_moto(tmp_path):
    synthesize(tmp_path, "dev", STAGES["dev"])
    command = [sys.executable, "-m", "tests.infra.on_plain_moto", tmp_path]
    environment = _OFFLINE | {"PATH": os.environ["PATH"]}

    ran = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)

    assert ran.returncode == 0, ran.stdout + ran.stderr
    feed, counts = json.loads(ran.stdout.splitlines()[-1])
    assert [(post["text"], post["author"]["username"]) for post in feed] == [("Hello", "ben")]
    assert (counts["followers"], counts["posts"]) == (1, 1)
