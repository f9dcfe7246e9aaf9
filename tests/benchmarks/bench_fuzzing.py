"""The long run of Schemathesis: every boundary in the schema, random input, and chains of calls."""

import os

from tests.harness.fuzzing import fuzz, served


def test_no_request_gets_a_5xx_or_an_answer_outside_the_schema(tmp_path):
    options = ["--max-examples=50", "--continue-on-failure", f"--seed={os.environ.get('SEED', 1)}"]

    with served(tmp_path / "data") as service:
        print(fuzz(service, tmp_path, *options))
