"""What `make deploy` does about a stack that an earlier deploy left behind."""

import boto3
import pytest
from botocore.stub import Stubber

from kithly_infra import failed_deploy


@pytest.fixture
def cloudformation(monkeypatch):
    """Refuses every call that a test has not queued."""
    client = boto3.client("cloudformation", region_name="eu-west-1")
    monkeypatch.setattr(boto3, "client", lambda *_, **__: client)
    with Stubber(client) as stubber:
        yield stubber
        stubber.assert_no_pending_responses()


def protected(cloudformation, status):
    stack = {"StackName": "Kithly-prod", "StackId": "the-id", "CreationTime": "2027-01-01"}
    stack |= {"StackStatus": status, "EnableTerminationProtection": True}
    cloudformation.add_response(
        "describe_stacks", {"Stacks": [stack]}, {"StackName": "Kithly-prod"}
    )


@pytest.mark.parametrize("status", ["ROLLBACK_COMPLETE", "ROLLBACK_FAILED"])
def test_a_stack_that_was_never_created_loses_its_protection(cloudformation, status):
    protected(cloudformation, status)
    lifted = {"StackName": "the-id", "EnableTerminationProtection": False}
    cloudformation.add_response("update_termination_protection", {}, lifted)

    failed_deploy.unprotect("prod")


@pytest.mark.parametrize(
    "status", ["CREATE_COMPLETE", "CREATE_IN_PROGRESS", "UPDATE_ROLLBACK_COMPLETE", "DELETE_FAILED"]
)
def test_any_other_stack_keeps_it(cloudformation, status):
    protected(cloudformation, status)

    failed_deploy.unprotect("prod")


def test_a_new_stage_needs_nothing(cloudformation, capsys):
    cloudformation.add_client_error("describe_stacks", "ValidationError")

    failed_deploy.unprotect("prod")

    assert capsys.readouterr().out == ""
