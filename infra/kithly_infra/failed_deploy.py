"""Lets a stage whose first deploy failed be deployed again. `make deploy` runs this first.

The CDK command line deletes such a stack before it tries again, but the termination protection
that it turned on before the first try stops it.
"""

import os
import sys

import boto3
from botocore.exceptions import BotoCoreError, ClientError

from kithly_infra.outputs import stack_name

_NEVER_CREATED = {"ROLLBACK_COMPLETE", "ROLLBACK_FAILED"}
"""A failed update ends in UPDATE_ROLLBACK_*, and that stack keeps its protection."""


def unprotect(stage: str) -> None:
    # CDK deploys by AWS_REGION, which botocore ignores.
    cloudformation = boto3.client("cloudformation", region_name=os.environ.get("AWS_REGION"))
    name = stack_name(stage)
    try:
        (stack,) = cloudformation.describe_stacks(StackName=name)["Stacks"]
    except ClientError as error:
        if error.response["Error"]["Code"] == "ValidationError":  # There is no such stack.
            return
        raise
    if stack["StackStatus"] in _NEVER_CREATED and stack.get("EnableTerminationProtection"):
        cloudformation.update_termination_protection(
            StackName=stack["StackId"], EnableTerminationProtection=False
        )
        print(f"The first deploy of {name} failed. It will be deleted and made again.")


if __name__ == "__main__":
    try:
        unprotect(sys.argv[1])
    except (BotoCoreError, ClientError) as error:
        # Not fatal: these credentials may allow no more than assuming CDK's roles.
        print(f"kithly: Could not clear the way after any failed deploy: {error}", file=sys.stderr)
