"""Signs up, follows, posts and reads a feed on unmodified moto, and prints the feed.

The resources, each function's environment and its handler all come from the templates in the given
folder. It is a program of its own, since the local runtime answers every AWS call in the tests.
"""

import json
import os
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import boto3
from moto import mock_aws

from kithly_functions import catalog
from kithly_local.gateway import Gateway, HttpRequest
from tests.infra.mock_stage import stay_offline

_CONTEXT = SimpleNamespace(
    function_name="test", memory_limit_in_mb=128, invoked_function_arn="arn", aws_request_id="id"
)


class Stack:
    def __init__(self, folder):
        templates = [json.loads(path.read_text()) for path in folder.glob("*.template.json")]
        self._outputs = {
            f"Outputs.{id}": one["Value"]
            for each in templates
            for id, one in each.get("Outputs", {}).items()
        }
        self._resources = {id: one for each in templates for id, one in each["Resources"].items()}
        self._made = {}
        for id, table in self._of("DynamoDB::GlobalTable"):
            wanted = ("KeySchema", "AttributeDefinitions", "BillingMode")
            stream = table["StreamSpecification"] | {"StreamEnabled": True}
            created = boto3.client("dynamodb").create_table(
                TableName=id, StreamSpecification=stream, **{name: table[name] for name in wanted}
            )
            self._made[id], self._stream = id, created["TableDescription"]["LatestStreamArn"]
        for id, _ in self._of("SQS::Queue"):
            self._made[id] = boto3.client("sqs").create_queue(QueueName=id[-80:])["QueueUrl"]
        for id, _ in self._of("SecretsManager::Secret"):
            secret = boto3.client("secretsmanager").create_secret(Name=id, SecretString=id * 2)
            self._made[id] = secret["ARN"]
        self._environments = {
            each["Description"]: each["Environment"]["Variables"]
            for _, each in self._of("Lambda::Function")
            if each.get("Description", "").startswith("kithly_functions.")
        }
        self._gateway = Gateway(catalog.functions())
        self._streams = boto3.client("dynamodbstreams")
        (shard,) = self._streams.describe_stream(StreamArn=self._stream)["StreamDescription"][
            "Shards"
        ]
        self._iterator = self._streams.get_shard_iterator(
            StreamArn=self._stream, ShardId=shard["ShardId"], ShardIteratorType="TRIM_HORIZON"
        )["ShardIterator"]

    def call(self, method, path, token=None, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        request = HttpRequest(method, path, headers, json.dumps(body).encode() if body else b"")
        answer = self._invoke(*self._gateway.route(request))
        assert answer["statusCode"] < 300, answer
        while self._route_stream() + sum(map(self._work, ("follows", "outboxes", "fanout"))):
            pass
        return json.loads(answer["body"])

    def _of(self, kind):
        found = self._resources.items()
        return [
            (id, each.get("Properties", {})) for id, each in found if each["Type"] == f"AWS::{kind}"
        ]

    def _resolve(self, value):
        if isinstance(value, str):
            return value
        passed = {
            k: v
            for _, each in self._of("CloudFormation::Stack")
            for k, v in each.get("Parameters", {}).items()
        }
        if (id := value.get("Ref")) in passed:
            return self._resolve(passed[id])
        if (output := value.get("Fn::GetAtt", [None])[-1]) in self._outputs:
            return self._resolve(self._outputs[output])
        return self._made.get(id, "https://unused.example.com")

    def _invoke(self, module, event):
        for name in [name for name in os.environ if name.startswith("KITHLY_")]:
            del os.environ[name]
        os.environ.update({k: self._resolve(v) for k, v in self._environments[module].items()})
        result = import_module(os.environ["KITHLY_HANDLER_MODULE"]).handler(event, _CONTEXT)
        assert not result.get("batchItemFailures"), result
        return result

    def _route_stream(self):
        page = self._streams.get_records(ShardIterator=self._iterator)
        self._iterator = page["NextShardIterator"]
        for change in (record["dynamodb"] for record in page["Records"]):
            change["ApproximateCreationDateTime"] = change[
                "ApproximateCreationDateTime"
            ].timestamp()
        self._invoke("kithly_functions.workers.router", page)
        return len(page["Records"])

    def _work(self, queue):
        routers = self._environments["kithly_functions.workers.router"]
        senders = routers | self._environments["kithly_functions.workers.outboxes"]
        url, sqs = self._resolve(senders[f"KITHLY_QUEUE_{queue.upper()}"]), boto3.client("sqs")
        messages = sqs.receive_message(QueueUrl=url).get("Messages", ())
        for each in messages:
            record = {"messageId": each["MessageId"], "body": each["Body"]}
            self._invoke(f"kithly_functions.workers.{queue}", {"Records": [record]})
            sqs.delete_message(QueueUrl=url, ReceiptHandle=each["ReceiptHandle"])
        return len(messages)


def main(folder):
    stack = Stack(Path(folder))
    ada, ben = (
        stack.call(
            "POST", "/v1/users", username=name, email=f"{name}@example.com", password="x y z" * 4
        )
        for name in ("ada", "ben")
    )
    stack.call("PUT", "/v1/users/@ben/follow", ada["access_token"])
    stack.call("GET", "/v1/feeds/home", ada["access_token"])
    stack.call("POST", "/v1/posts", ben["access_token"], text="Hello")
    feed = stack.call("GET", "/v1/feeds/home", ada["access_token"])
    print(json.dumps([feed["items"], stack.call("GET", "/v1/me", ben["access_token"])["counts"]]))


if __name__ == "__main__":
    sys.addaudithook(stay_offline)
    with mock_aws():
        main(sys.argv[1])
