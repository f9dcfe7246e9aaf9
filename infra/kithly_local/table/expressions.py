"""moto evaluates every expression, on just the item concerned.

Left to itself, moto copies the whole table for each transaction and walks it for each Query.
"""

import json
import re
from collections.abc import Callable
from copy import deepcopy
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from moto.dynamodb.comparisons import get_filter_expression
from moto.dynamodb.models.dynamo_type import DynamoType, Item
from moto.dynamodb.models.table import Table
from moto.dynamodb.parsing.executors import UpdateExpressionExecutor
from moto.dynamodb.parsing.expressions import UpdateExpressionParser  # type: ignore[attr-defined]
from moto.dynamodb.parsing.key_condition_expression import parse_expression
from moto.dynamodb.parsing.validators import UpdateExpressionValidator

from kithly.platform.store.model import Wire
from kithly_local.calls import Json

KEY_SCHEMA = [
    {"AttributeName": "pk", "KeyType": "HASH"},
    {"AttributeName": "sk", "KeyType": "RANGE"},
]
KEY_TYPES = [{"AttributeName": name, "AttributeType": "S"} for name in ("pk", "sk")]

_COUNTING = re.compile(r"(?:REMOVE (#\d+) )?ADD (#\d+ :\d+(?:, #\d+ :\d+)*)")
_parse_update: Callable[[str], Any] = lru_cache(1024)(UpdateExpressionParser.make)


def holds(parameter: str, request: Json, item: Wire | None) -> bool:
    """Whether the request's condition or filter, if it has one, is true of the item."""
    if parameter not in request:
        return True
    condition = _parse_condition(request[parameter], json.dumps(_placeholders(request)))
    return bool(condition.expr(item and _as_moto(item)))


def updated(request: Json, item: Wire | None) -> Wire:
    names, values = _placeholders(request)
    counting = _COUNTING.fullmatch(request["UpdateExpression"])
    if counting and all("N" in value for value in values.values()):
        return _counted(request, item or request["Key"], *counting.groups())
    subject = _as_moto(deepcopy(item or request["Key"]))  # moto changes sets in place.
    tree = _parse_update(request["UpdateExpression"])
    actions = UpdateExpressionValidator(tree, names, values, subject, _schema()).validate()
    actions.normalize()
    UpdateExpressionExecutor(actions, subject, names).execute()
    attributes = subject.to_json()["Attributes"].items()
    # DynamoDB removes a set with its last member.
    return {name: typed for name, typed in attributes if typed.get("SS") != []}


def key_range(request: Json) -> tuple[str, str, str]:
    """A Query's partition, and its first and last sort key. The store only asks for BETWEEN."""
    names, values = _placeholders(request)
    condition = request["KeyConditionExpression"]
    [(_, partition)], [(_, _, (low, high))], _ = parse_expression(
        condition, values, names, KEY_SCHEMA
    )
    return partition["S"], low["S"], high["S"]


def _counted(request: Json, item: Wire, removed: str | None, additions: str) -> Wire:
    """Counts move with every request and most of an import, and moto takes a millisecond each."""
    (names, values), result = _placeholders(request), dict(item)
    if removed:
        result.pop(names[removed], None)
    for alias, step in map(str.split, additions.split(",")):
        total = Decimal(item.get(names[alias], {"N": 0})["N"]) + Decimal(values[step]["N"])
        result[names[alias]] = {"N": str(total)}
    return result


def _placeholders(request: Json) -> tuple[Json, Json]:
    return request.get("ExpressionAttributeNames", {}), request.get("ExpressionAttributeValues", {})


@lru_cache(1024)
def _parse_condition(expression: str, placeholders: str) -> Any:
    return get_filter_expression(expression, *json.loads(placeholders))


def _as_moto(wire: Wire) -> Item:
    item = Item(DynamoType(wire["pk"]), DynamoType(wire["sk"]), {})
    # Filled in one go: moto would measure the whole item again for each attribute.
    item.attrs.update({name: DynamoType(value) for name, value in wire.items()})
    vars(Item)["instances_tracked"].clear()  # moto keeps every item that it ever made.
    return item


@cache
def _schema() -> Table:
    return Table("schema", "", "us-east-1", KEY_SCHEMA, KEY_TYPES)  # type: ignore[abstract]
