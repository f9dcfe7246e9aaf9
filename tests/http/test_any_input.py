from tests.harness.fuzzing import fuzz, served


def test_no_request_gets_a_5xx_or_an_answer_outside_the_schema(tmp_path):
    with served(tmp_path / "data") as service:
        fuzz(service, tmp_path, "--phases=examples,fuzzing", "--max-examples=3", "--seed=1")
