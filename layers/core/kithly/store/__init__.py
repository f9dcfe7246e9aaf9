"""The one DynamoDB table."""

from pynamodb.expressions.condition import Condition
from pynamodb.expressions.update import Action

from kithly.store.calls import Busy, ConditionFailed
from kithly.store.model import Item, Key
from kithly.store.reads import Rows, get, get_many, get_with_last, query, query_all
from kithly.store.writes import (
    Write,
    absent,
    apply,
    check,
    clear,
    commit,
    delete,
    delete_many,
    equal,
    present,
    put,
    put_many,
    try_commit,
    unchanged,
    unset,
    update,
    vacant,
)

__all__ = [
    "Action",
    "Busy",
    "Condition",
    "ConditionFailed",
    "Item",
    "Key",
    "Rows",
    "Write",
    "absent",
    "apply",
    "check",
    "clear",
    "commit",
    "delete",
    "delete_many",
    "equal",
    "get",
    "get_many",
    "get_with_last",
    "present",
    "put",
    "put_many",
    "query",
    "query_all",
    "try_commit",
    "unchanged",
    "unset",
    "update",
    "vacant",
]
