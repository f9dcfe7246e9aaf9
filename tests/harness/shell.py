"""The environment of a test's child process that runs against moto."""

from tests.harness.paths import ROOT


def offline_shell(home):
    return {
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_REGION": "eu-west-1",
        "HOME": str(home),
        "PYTHONPATH": str(ROOT),
    }
