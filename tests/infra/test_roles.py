"""What the functions' roles allow, by IAM's rules for conditions on a set of keys."""

import json
from fnmatch import fnmatchcase

import pytest

from kithly.platform.store.model import MODELS
from kithly_functions import catalog

pytestmark = pytest.mark.xdist_group("synthesis")

ACTIONS = "GetItem BatchGetItem Query ConditionCheckItem PutItem UpdateItem DeleteItem"
TRANSACTION = "TransactWriteItems"


def listed(value):
    return value if isinstance(value, list) else [value]


def allows(statements, action, *keys, inside=None):
    """One statement must allow the whole request."""

    def holds(operator, condition):
        if operator == "StringEquals":
            return condition == {"dynamodb:EnclosingOperation": inside}
        patterns = listed(condition["dynamodb:LeadingKeys"])
        matches = [any(fnmatchcase(key, each) for each in patterns) for key in keys]
        return {
            "ForAllValues:StringLike": all(matches),
            "ForAllValues:StringNotLike": not any(matches),
            "ForAnyValue:StringLike": any(matches),
        }[operator]

    return any(
        f"dynamodb:{action}" in listed(each["Action"])
        and all(holds(*entry) for entry in each.get("Condition", {}).items())
        for each in statements
    )


def test_a_reading_function_writes_only_its_gate_and_cannot_read_passwords(stack):
    role = stack.statements("posts.api.list_user_posts")

    assert allows(role, "UpdateItem", "GATE#1")
    assert allows(role, "BatchGetItem", "USER#1", "GATE#1")
    assert not allows(role, "BatchGetItem", "USER#1", "AUTH#1")
    assert not allows(role, "Query", "AUTH#1")
    assert not allows(role, "Scan")
    assert not allows(role, "BatchWriteItem", "GATE#1", "AUTH#1")


def test_roles_allow_just_what_the_local_runtime_allows(stack):
    from tests.infra.options import EVERY_OPTION

    keys = {f"{partition}#1" for partition, _ in MODELS}
    for module, declared in catalog.functions().items():
        grants = list(declared.grants_under(EVERY_OPTION.settings))
        role = stack.statements(module.removeprefix("kithly_functions."))
        for action in [*ACTIONS.split(), "BatchWriteItem"]:
            locally = {
                key
                for key in keys
                if any(each.allows(f"dynamodb:{action}", "table", key) for each in grants)
            }
            assert {key for key in keys if allows(role, action, key)} == locally
            assert {key for key in keys if allows(role, action, key, inside=TRANSACTION)} == locally
            # The local check goes key by key, so a batch may mix any of them.
            assert not locally or allows(role, action, *locally), (module, action)


def test_a_transaction_may_check_what_it_cannot_write_though_its_keys_are_judged_together(stack):
    feed, sign_in = map(stack.statements, ["feeds.api.get_home_feed", "accounts.api.sign_in"])
    reader = stack.statements("posts.api.list_user_posts")

    for action in ("UpdateItem", "ConditionCheckItem"):
        assert allows(feed, action, "FEED#1", "OUTBOX#2", inside=TRANSACTION)
        assert not allows(feed, action, "FEED#1", "AUTH#1", inside=TRANSACTION)
    assert allows(sign_in, "PutItem", "SESSIONS#1", "AUTH#1", inside=TRANSACTION)
    assert not allows(reader, "UpdateItem", "GATE#1", "USER#1", inside=TRANSACTION)


def test_only_the_router_lists_streams_and_needs_no_scope_to(stack):
    (policy,) = (each for each in stack.properties("IAM::Policy") if "ListStreams" in str(each))
    listing = {"Action": "dynamodb:ListStreams", "Effect": "Allow", "Resource": "*"}

    assert policy["PolicyName"].startswith("router")
    assert listing in policy["PolicyDocument"]["Statement"]


def test_no_role_has_a_wildcard_action_or_a_managed_policy(stack):
    roles = stack.properties("IAM::Role")
    policies = [policy for role in roles for policy in role.get("Policies", ())]
    statements = [
        each
        for policy in policies + stack.properties("IAM::Policy")
        for each in policy["PolicyDocument"]["Statement"]
    ]

    assert [each for each in statements if "*" in json.dumps(each["Action"])] == []
    assert [role for role in roles if "ManagedPolicyArns" in role] == []
