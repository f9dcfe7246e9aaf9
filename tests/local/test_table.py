"""The local table, against moto's own, and against what AWS refuses."""

import random

import boto3
import pytest
from botocore.exceptions import ClientError
from moto import mock_aws

from kithly.platform import aws
from kithly_local.table.expressions import KEY_SCHEMA, KEY_TYPES

TABLE = {"TableName": "table"}


def key(partition, name):
    return {"pk": {"S": partition}, "sk": {"S": name}}


def random_call(chance):
    at = key(chance.choice("AB"), chance.choice("abcde"))
    number = {"N": str(chance.randint(-3, 3))}
    when = {"ConditionExpression": f"attribute_{chance.choice(['not_', ''])}exists(pk)"}
    add = {
        "UpdateExpression": "ADD #0 :0",
        "ExpressionAttributeNames": {"#0": chance.choice("xy")},
        "ExpressionAttributeValues": {":0": number},
    }
    sweep = {
        "UpdateExpression": "REMOVE #1 ADD #0 :0",
        "ExpressionAttributeNames": dict(zip(["#0", "#1"], chance.sample("xy", 2), strict=True)),
    }
    both = [
        {"Update": {**TABLE, "Key": at, **add}},
        {"Put": {**TABLE, "Item": key("C", "c"), **when}},
    ]
    query = {
        "KeyConditionExpression": "pk = :p AND sk BETWEEN :l AND :h",
        "ExpressionAttributeValues": {":p": at["pk"], ":l": {"S": "b"}, ":h": {"S": "d"}},
        "FilterExpression": "attribute_exists(x)",
        "ScanIndexForward": chance.random() < 0.5,
        "Limit": 2,
    }
    return chance.choice(
        [
            ("put_item", {**TABLE, "Item": {**at, "x": number}, **when}),
            ("update_item", {**TABLE, "Key": at, **add, **when, "ReturnValues": "ALL_NEW"}),
            ("update_item", {**TABLE, "Key": at, **add, "UpdateExpression": "SET #0 = :0"}),
            ("update_item", {**TABLE, "Key": at, **add, **sweep, "ReturnValues": "ALL_NEW"}),
            ("delete_item", {**TABLE, "Key": chance.choice([at, key("C", "c")]), **when}),
            ("get_item", {**TABLE, "Key": at}),
            ("transact_write_items", {"TransactItems": both}),
            ("query", {**TABLE, **query}),
        ]
    )


def outcomes(client, calls):
    for operation, parameters in calls:
        try:
            answer = getattr(client, operation)(**parameters)
        except ClientError as error:
            yield error.response["Error"]["Code"]
        else:
            yield [answer.get(part) or None for part in ("Item", "Items", "Attributes")]


def test_it_answers_random_calls_as_moto_does(world):
    chance = random.Random(0)
    calls = [random_call(chance) for _ in range(300)]
    local = list(outcomes(aws.client("dynamodb"), calls))

    with mock_aws():
        client = boto3.Session().client("dynamodb")
        schema = {"KeySchema": KEY_SCHEMA, "AttributeDefinitions": KEY_TYPES}
        client.create_table(**TABLE, **schema, BillingMode="PAY_PER_REQUEST")
        assert local == list(outcomes(client, calls))


@pytest.mark.parametrize(("action", "member", "after"), [("ADD", "b", "ab"), ("DELETE", "a", "")])
def test_a_set_changes_only_when_its_write_succeeds(world, action, member, after):
    client, before = aws.client("dynamodb"), {**key("A", "a"), "names": {"SS": ["a"]}}
    client.put_item(**TABLE, Item=before)
    change = {
        **TABLE,
        "Key": key("A", "a"),
        "UpdateExpression": f"{action} #0 :0",
        "ExpressionAttributeNames": {"#0": "names"},
        "ExpressionAttributeValues": {":0": {"SS": [member]}},
    }
    fails = {**TABLE, "Key": key("A", "b"), "ConditionExpression": "attribute_exists(pk)"}

    with pytest.raises(ClientError):
        client.transact_write_items(TransactItems=[{"Update": change}, {"ConditionCheck": fails}])
    assert world.runtime.table.items() == [before]

    client.update_item(**change)
    expected = [key("A", "a") | ({"names": {"SS": list(after)}} if after else {})]
    assert world.runtime.table.items() == list(world.runtime.journal.items()) == expected


def puts(*names):
    return {"RequestItems": {"table": [{"PutRequest": {"Item": key("A", n)}} for n in names]}}


@pytest.mark.parametrize(
    ("operation", "parameters"),
    [
        ("batch_write_item", puts(*map(str, range(26)))),
        ("batch_write_item", puts("twice", "twice")),
        ("put_item", {**TABLE, "Item": key("A", "x" * 1025)}),
        ("put_item", {**TABLE, "Item": {**key("A", "a"), "text": {"S": "x" * 410_000}}}),
        ("put_item", {**TABLE, "Item": {**key("A", "a"), "set": {"SS": []}}}),
    ],
    ids=["26 writes", "one key twice", "long key", "large item", "empty set"],
)
def test_it_refuses_what_aws_refuses(world, operation, parameters):
    assert list(outcomes(aws.client("dynamodb"), [(operation, parameters)])) == [
        "ValidationException"
    ]
    assert world.runtime.cloud.violations.pop()
    assert world.runtime.table.items() == []


def test_a_call_that_a_function_did_not_declare_fails(world, ada, monkeypatch):
    function = world.runtime.functions["kithly_functions.posts.api.create_post"]
    others = [grant for grant in function.grants if "POSTS#" not in grant.within]
    monkeypatch.setattr(function, "grants", others)

    assert ada.attempt("POST", "/v1/posts", {"text": "Hi"}).status == 500
    assert "undeclared" in world.runtime.cloud.violations.pop()
