"""Attribute types. Binary values come from the store, and from the stream, still in base64."""

from base64 import b64decode
from collections.abc import Sequence
from typing import cast

from pynamodb.attributes import Attribute, BooleanAttribute, UnicodeSetAttribute
from pynamodb.constants import BINARY, NUMBER


class Integer(Attribute[int]):
    attr_type = NUMBER

    def serialize(self, value: int) -> str:
        return str(value)

    def deserialize(self, value: str) -> int:
        return int(value)


class Binary(Attribute[bytes]):
    attr_type = BINARY

    def deserialize(self, value: str) -> bytes:
        return b64decode(value)


class HexList(Attribute[Sequence[str]]):
    """Hex strings, at half the size: each is a length byte, then its bytes."""

    attr_type = BINARY

    def serialize(self, value: Sequence[str]) -> bytes:
        return bytes.fromhex("".join(f"{len(each) // 2:02x}{each}" for each in value))

    def deserialize(self, value: str) -> Sequence[str]:
        packed, start, values = b64decode(value), 0, []
        while start < len(packed):
            end = start + 1 + packed[start]
            values.append(packed[start + 1 : end].hex())
            start = end
        return tuple(values)


def flag() -> BooleanAttribute:
    return BooleanAttribute(default=False)


def count() -> Integer:
    return Integer(default=0)


def string_set() -> UnicodeSetAttribute:
    # Frozen, since every item that lacks the attribute shares this default.
    return UnicodeSetAttribute(default=lambda: cast(set[str], frozenset()))
