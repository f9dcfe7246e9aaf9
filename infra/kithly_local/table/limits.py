"""What DynamoDB refuses and moto lets through."""

from collections.abc import Sequence

from kithly.platform.store.model import Wire
from kithly_local.calls import Json, refusal
from kithly_local.table.storage import Address

MAX_ITEM_BYTES = 400 * 1024
MAX_PAGE_BYTES = 1024 * 1024
MAX_TRANSACTION_BYTES = 4 * 1024 * 1024
_MAX_EXPRESSION_BYTES = 4096


def check_keys(addresses: Sequence[Address], at_most: int) -> None:
    if not 0 < len(addresses) <= at_most:
        raise refusal(f"the call takes 1 to {at_most} items, not {len(addresses)}")
    if len(set(addresses)) < len(addresses):
        raise refusal("the call names one item twice")
    for partition, name in addresses:
        if not (0 < len(partition.encode()) <= 2048 and 0 < len(name.encode()) <= 1024):
            raise refusal("a key is empty or too long")


def check_request(request: Json) -> None:
    for parameter in ("ConditionExpression", "UpdateExpression", "FilterExpression"):
        if not 0 < len(request.get(parameter, " ")) <= _MAX_EXPRESSION_BYTES:
            raise refusal(f"{parameter} is empty or too long")
    check_values(request.get("ExpressionAttributeValues", {}))


def check_values(values: Wire) -> None:
    for name, typed in values.items():
        ((kind, value),) = typed.items()
        if value is None or (kind in ("SS", "NS", "BS") and not value):
            raise refusal(f"{name} is null or an empty set")
