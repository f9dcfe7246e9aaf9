"""Turns PynamoDB's conditions and actions into request parameters."""

from typing import Any

from pynamodb.expressions.condition import Condition
from pynamodb.expressions.update import Update

from kithly.settings import resource


def parameters(**expressions: Condition | Update | None) -> dict[str, Any]:
    names: dict[str, str] = {}
    values: dict[str, Any] = {}
    built: dict[str, Any] = {
        parameter: expression.serialize(names, values)
        for parameter, expression in expressions.items()
        if expression is not None
    }
    if names:
        built["ExpressionAttributeNames"] = {alias: name for name, alias in names.items()}
    if values:
        built["ExpressionAttributeValues"] = values
    return {"TableName": resource("table"), **built}
