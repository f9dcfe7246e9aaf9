"""Refuses tables that split into two labels a line, but whose labels are not two people."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from kithly_cli.importing.errors import Unreadable
from kithly_cli.importing.rows import Row

Edge = tuple[str, str]
Shape = Literal["number", "address", "token", "other"]

NUMBER = re.compile("-?[0-9]+")
HINT = "Correct it, or give --header-rows to say how many rows come before the edges."
NOT_WHO = "so the file does not say who follows whom"
NAME_THEM = "If both columns are people, head them `source` and `target`."

_VALUE = re.compile(
    r"true|false|yes|no|follows|[<=-]*[-=→][=>-]*"
    r"|(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d{2,4})([T ].*)?",
    re.I,
)
_MISSING = re.compile(r"NULL|null|NaN|nan|None|N/A|\\N|undefined")
_REFORMATTED = re.compile(r"\d+[.,]0+|\d([.,]\d+)?[eE]\+\d+|\d{1,3}(([,'\s]\d{3})+|(\.\d{3}){1,2})")
_ADDRESS = re.compile(r"\S+@\S+\.\S+")
_TOKEN = re.compile(r"(?=\D*\d)\S{16,}")
_FEWEST_COUNTED = 10


def shape_of(label: str) -> Shape:
    if NUMBER.fullmatch(label):
        return "number"
    if _ADDRESS.fullmatch(label):
        return "address"
    return "token" if _TOKEN.fullmatch(label) else "other"


def refuse_values(rows: Sequence[Row], edges: Sequence[Edge]) -> None:
    """A column of flags, dates or arrows. No option makes users of these."""
    for column in zip(*edges, strict=True):
        if all(map(_VALUE.fullmatch, column)):
            raise Unreadable(f"line {rows[0].line}: {column[0]!r} is not a person, {NOT_WHO}.")


def refuse_unlike_columns(rows: Sequence[Row], edges: Sequence[Edge]) -> None:
    """Such as a list of addresses and names."""
    sources, targets = (set(map(shape_of, set(column))) for column in zip(*edges, strict=True))
    if len(edges) > 1 and sources.isdisjoint(targets):
        source, target = edges[0]
        raise Unreadable(
            f"line {rows[0].line}: {source!r} and {target!r} are not labels of one kind,"
            f" {NOT_WHO}. {NAME_THEM}"
        )


def refuse_other_layouts(rows: Sequence[Row], edges: Sequence[Edge]) -> None:
    widths = {len(row.cells) for row in rows}
    if widths == {len(rows)} != {2} and all(set(row.cells) <= {"0", "1"} for row in rows):
        raise Unreadable("it looks like an adjacency matrix. Give two labels a line.")
    labels = {label for edge in edges for label in edge}
    further = [cell for row in rows for cell in row.cells[2:] if cell]
    filled = {sum(map(bool, row.cells)) for row in rows}
    is_once_each = len({source for source, _ in edges}) == len(edges)
    if (
        len(filled) > 1
        and is_once_each
        and 2 * sum(map(labels.__contains__, further)) > len(further)
    ):
        raise Unreadable(
            "it looks like an adjacency list, with several follows a line. Give two labels a line,"
            " or --header-rows to skip the other columns."
        )
    *sizes, count = rows[0].cells
    if len(rows) > _FEWEST_COUNTED and count == str(len(rows) - 1) and sizes[0].isdecimal():
        others = {label for edge in edges[1:] for label in edge}
        if int(sizes[0]) >= len(others) and sizes == sizes[:1] * len(sizes):
            raise Unreadable(f"line {rows[0].line} could be an edge, or counts of them. {HINT}")


def refuse_odd_labels(rows: Sequence[Row], edges: Sequence[Edge]) -> None:
    odd = [
        (row, label)
        for row, edge in zip(rows, edges, strict=True)
        for label in edge
        if not NUMBER.fullmatch(label)
    ]
    for row, label in odd:
        if _REFORMATTED.fullmatch(label):
            raise Unreadable(
                f"line {row.line}: a spreadsheet seems to have rewritten {label!r}. {HINT}"
            )
        if _MISSING.fullmatch(label):
            raise Unreadable(f"line {row.line} has {label!r}, a missing value, for a label. {HINT}")
    spellings: dict[str, str] = {}
    for label, row in {label: row for row, label in odd}.items():
        loose = " ".join(unicodedata.normalize("NFKC", label).casefold().rstrip(".").split())
        if (other := spellings.setdefault(loose, label)) != label:
            raise Unreadable(f"line {row.line}: {label!a} and {other!a} would be two users. {HINT}")
    if odd and len({row.line for row, _ in odd}) <= len(rows) / 4:
        row, label = odd[0]
        raise Unreadable(f"line {row.line}: {label!r} is not a number, as other labels are. {HINT}")
