"""Runs operator commands against a stage on moto, and prints what they did.

A program of its own, since the local runtime answers every AWS call in the tests' process.
"""

import json
import sys
from functools import partial

import boto3
from botocore.awsrequest import AWSResponse
from moto import mock_aws
from typer.testing import CliRunner

REGION = "eu-west-1"
SIGNING_SECRET = "the stage's own secret"


def deploy(outputs):
    """The synthesized stack's outputs, with resources on moto in place of their references."""
    aws = boto3.Session(region_name=REGION)
    keys = {"pk": "HASH", "sk": "RANGE"}
    table = aws.resource("dynamodb").create_table(
        TableName="the-stages-table",
        KeySchema=[{"AttributeName": name, "KeyType": kind} for name, kind in keys.items()],
        AttributeDefinitions=[{"AttributeName": name, "AttributeType": "S"} for name in keys],
        BillingMode="PAY_PER_REQUEST",
    )
    secret = aws.client("secretsmanager").create_secret(Name="signing", SecretString=SIGNING_SECRET)
    made = {"KITHLY_TABLE": table.name, "KITHLY_SECRET_SIGNING": secret["ARN"]}

    def resolved(output):
        value, description = output["Value"], output["Description"]
        value = value if isinstance(value, str) else made.get(description.split()[-1], "unused")
        return {"Description": description, "OutputValue": value}

    return table, {"Outputs": [*map(resolved, outputs.values())]}


def describe_stacks(stack, params, context, **_):
    """moto's own CloudFormation needs libraries that nothing else here does."""
    if (params["body"]["StackName"], context["client_region"]) == ("Kithly-test", REGION):
        return AWSResponse("", 200, {}, None), {"Stacks": [stack]}
    return AWSResponse("", 400, {}, None), {"Error": {"Message": "It does not exist"}}


def main(outputs, edges):
    from kithly.platform import aws
    from kithly.platform.http import signing
    from kithly.settings import settings
    from kithly_cli.main import app

    def kithly(*arguments):
        result = CliRunner().invoke(app, arguments)
        return str(result.exception or result.stdout)

    table, stack = deploy(json.loads(outputs))
    aws.session().events.register("before-call.cloudformation", partial(describe_stacks, stack))
    report = {
        "absent": kithly("token", "ext:1", "--stage=prod"),
        "import": kithly("import", "edges", edges, "--stage=test"),
        "token": kithly("token", "ext:1", "--stage=stack:Kithly-test"),
        "signed_by_stage": aws.secret(signing.SECRET_NAME) == SIGNING_SECRET,
        "settings": settings().model_dump(),
        "sort_keys": [item["sk"] for item in table.scan()["Items"]],
    }
    print(json.dumps(report))


def stay_offline(event, arguments):
    """moto lets through any call that it does not recognise."""
    if event in ("socket.getaddrinfo", "socket.connect"):
        raise SystemExit(f"A call got past moto: {arguments}")


if __name__ == "__main__":
    sys.addaudithook(stay_offline)
    with mock_aws():
        main(*sys.argv[1:])
