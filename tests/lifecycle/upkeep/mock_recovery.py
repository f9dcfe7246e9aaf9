"""Runs a runbook's commands in an account on moto, and prints the feed that the stage then serves.

A program of its own, since the local runtime answers every AWS call in the tests' process.
"""

import json
import shlex
import sqlite3
import sys
import time
from base64 import b64decode
from functools import partial
from pathlib import Path

import boto3
from moto import mock_aws
from typer.testing import CliRunner

from kithly.platform import aws, parallel
from kithly.settings import resource_variable
from kithly_cli.main import app
from kithly_cli.upkeep.queues import every_queue
from kithly_functions import catalog
from kithly_infra.outputs import VARIABLE_OUTPUT
from kithly_local.gateway import Gateway, HttpRequest
from kithly_local.meter import Meter
from tests.infra.mock_stage import REGION, describe_stacks, stay_offline
from tests.infra.mock_upkeep import deploy_with_queues_and_buckets, run_workers

TABLE, BUCKET = "old-table", "old-bucket"
KEYS = {"pk": "HASH", "sk": "RANGE"}


def create_table(name, keys):
    boto3.client("dynamodb", REGION).create_table(
        TableName=name,
        KeySchema=[{"AttributeName": key, "KeyType": kind} for key, kind in keys.items()],
        AttributeDefinitions=[{"AttributeName": key, "AttributeType": "S"} for key in keys],
        BillingMode="PAY_PER_REQUEST",
    )


def leave_a_site_behind(folder):
    """A table and a bucket that hold what a data folder does."""
    dynamodb, s3 = boto3.client("dynamodb", REGION), boto3.client("s3", REGION)
    create_table(TABLE, KEYS)
    create_table("another-apps", {"id": "HASH"})
    s3.create_bucket(Bucket=BUCKET, CreateBucketConfiguration={"LocationConstraint": REGION})
    database = sqlite3.connect(folder / "kithly.sqlite3")
    for (text,) in database.execute("SELECT item FROM items"):
        item = json.loads(text, object_hook=lambda v: {"B": b64decode(v["B"])} if "B" in v else v)
        dynamodb.put_item(TableName=TABLE, Item=item)
    for key, name, content_type in database.execute("SELECT key, name, content_type FROM files"):
        body = (folder / "files" / name).read_bytes()
        s3.put_object(Bucket=BUCKET, Key=key, Body=body, ContentType=content_type)


def make(*_):
    """Stands in for `make deploy`: empty resources, and a stack whose outputs name them."""
    names = ["table", "bucket", "secret-signing", *(queue.resource for queue in every_queue())]
    outputs = {
        name: {"Description": VARIABLE_OUTPUT + resource_variable(name), "Value": None}
        for name in names
    }
    _, stack = deploy_with_queues_and_buckets(outputs)
    aws.session().events.register("before-call.cloudformation", partial(describe_stacks, stack))


def aws_cli(service, operation, *words):
    client = boto3.client(service, REGION)
    if operation == "wait":
        operation, *words = words
        call = client.get_waiter(operation.replace("-", "_")).wait
    else:
        call = getattr(client, operation.replace("-", "_"))
    options = zip(words[::2], words[1::2], strict=True)
    call(**{name.title().replace("-", ""): value for name, value in options})


def kithly(*arguments):
    hurried = ["--settle=0"] if arguments[0] == "restore" else []  # moto's counts are exact.
    result = CliRunner().invoke(app, [*arguments, *hurried])
    return result.stdout + (
        f"{result.exception} ({type(result.exception).__name__})" if result.exception else ""
    )


def home_feed(token):
    functions = catalog.functions()
    request = HttpRequest("GET", "/v1/feeds/home?limit=3", {"Authorization": f"Bearer {token}"})
    name, event = Gateway(functions).route(request)
    return json.loads(functions[name](event)["body"])


def main(folder, script):
    leave_a_site_behind(Path(folder))
    time.sleep = run_workers
    parallel.executor.set(Meter(__name__))  # One call at a time: moto's transactions have no lock.
    programs = {"aws": aws_cli, "make": make, ".venv/bin/kithly": kithly}
    commands = filter(None, (shlex.split(line, comments=True) for line in script.splitlines()))
    report = {"printed": [programs[program](*words) for program, *words in commands]}
    report["feed"] = home_feed(kithly("token", "@ada", "--stage=test").strip())
    served = aws.client("s3").list_objects_v2(Bucket="kithly-bucket", Prefix="media/")
    report["files"] = served["KeyCount"]
    report["refusals"] = [
        kithly("backup", "refused.zip", f"--table={table}", f"--bucket={bucket}")
        for table, bucket in [("absent", BUCKET), ("another-apps", BUCKET), (TABLE, "absent")]
    ]
    print(json.dumps(report))


if __name__ == "__main__":
    sys.addaudithook(stay_offline)
    with mock_aws():
        main(*sys.argv[1:])
