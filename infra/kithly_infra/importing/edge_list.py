"""Reads an edge list as people save it, and refuses to guess where a guess could be wrong."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kithly.accounts.lookup import MAX_EXTERNAL_ID_LENGTH
from kithly_infra.importing import rows as files
from kithly_infra.importing.rows import Row, Unreadable

__all__ = ["Edge", "EdgeList", "Unreadable", "read"]

Edge = tuple[str, str]

_SUFFIX = "(node|user)?(id|name|label)?"
_SOURCE = re.compile(f"(source|src|from|follower|start){_SUFFIX}")
_TARGET = re.compile(f"(target|dst|dest|destination|to|follow(s|ed|ee|ing)|friend|end){_SUFFIX}")
_EITHER = re.compile("(user|node|person|account|vertex|member|id|uid)(id|name)?[12ab]?(id)?")
_NUMBER = re.compile("-?[0-9]+")
_REFORMATTED = re.compile(r"\d+[.,]0+|\d([.,]\d+)?[eE]\+\d+|\d{1,3}([,'\s]\d{3})+")
_CONTROL = re.compile(r"[\x00-\x1f\x7f\ufeff]")
_MAX_HEADINGS = 6
_HINT = "Correct it, or give --header-rows to say how many rows come before the edges."


class EdgeList(NamedTuple):
    edges: list[Edge]
    headings: list[Row]
    repeats: int
    self_loops: int


def read(path: Path, delimiter: str | None = None, header_rows: int | None = None) -> EdgeList:
    rows = files.read(path, delimiter)
    start = _count_headings(rows) if header_rows is None else header_rows
    headings, rows = rows[:start], rows[start:]
    columns = _columns(headings[-1], guessing=header_rows is None) if headings else (0, 1)
    # Files joined end to end repeat their header.
    rows = [row for row in rows if not (headings and row.cells == headings[-1].cells)]
    if not rows:
        raise Unreadable("there are no edges in it.")
    edges = [_edge(row, columns) for row in rows]
    if header_rows is None:
        _refuse_odd_labels(rows, edges)
    between_two = [edge for edge in edges if edge[0] != edge[1]]
    distinct = list(dict.fromkeys(between_two))
    return EdgeList(
        distinct, headings, len(between_two) - len(distinct), len(edges) - len(between_two)
    )


def _count_headings(rows: Sequence[Row]) -> int:
    top = rows[:_MAX_HEADINGS]
    if named := [index for index, row in enumerate(top) if _names_its_columns(row)]:
        first = named[0]
        if not any(map(_is_numeric, top[:first])):
            return first + 1
    numeric = next((index for index, row in enumerate(top) if _is_numeric(row)), None)
    if numeric and all(map(_is_numeric, rows[numeric : numeric + 50])):
        for row in top[:numeric]:
            if _NUMBER.fullmatch(row.cells[0]):
                return 0  # More likely a broken edge than a title.
        return numeric
    titles = next(
        (index for index, row in enumerate(top) if len(list(filter(None, row.cells))) > 1), 0
    )
    labels = {cell for row in rows[titles + 1 :] for cell in row.cells[:2]}
    labels_recur = len(labels) < len(rows) - titles
    if titles and rows[0].cells[0] in labels:
        return 0
    if labels_recur and numeric != titles and labels.isdisjoint(rows[titles].cells[:2]):
        row = rows[titles]
        raise Unreadable(f"line {row.line} ({_quote(row)}) could be a header or an edge. {_HINT}")
    return titles


def _names_its_columns(row: Row) -> bool:
    known = [
        name for name in _names(row) if any(p.fullmatch(name) for p in (_SOURCE, _TARGET, _EITHER))
    ]
    # "user1,user2" is also how sample data names people.
    return len(known) >= 2 and not all(re.fullmatch(r"user\d", name) for name in known)


def _names(row: Row) -> list[str]:
    return [re.sub(r"[\W_]", "", cell.lower()) for cell in row.cells]


def _columns(header: Row, *, guessing: bool) -> tuple[int, int]:
    names = _names(header)
    source, target, either = (
        [index for index, name in enumerate(names) if pattern.fullmatch(name)]
        for pattern in (_SOURCE, _TARGET, _EITHER)
    )
    if len(either) > 1 or (source and target):
        either = [index for index in either if names[index] != "id"]
    first, second = source or either, target or either[0 if source else 1 :]
    if _names_its_columns(header) and first and second:
        return first[0], second[0]
    if guessing and len(names) > 2 and names[0] in ("", "id", "index", "row") and names[2]:
        raise Unreadable(
            f"line {header.line} does not say which columns are `source` and `target`."
        )
    return 0, 1


def _edge(row: Row, columns: tuple[int, int]) -> Edge:
    source, target = (row.cells[index] if index < len(row.cells) else "" for index in columns)
    if not source or not target:
        raise Unreadable(f"line {row.line} ({_quote(row)}) does not have two labels.")
    if max(len(source), len(target)) > MAX_EXTERNAL_ID_LENGTH:
        raise Unreadable(f"line {row.line} has a label over {MAX_EXTERNAL_ID_LENGTH} characters.")
    if any(map(files.ERROR_CELL.fullmatch, (source, target))):
        raise Unreadable(f"line {row.line} ({_quote(row)}) has a spreadsheet's error for a label.")
    if _CONTROL.search(source + target):
        raise Unreadable(f"line {row.line} has a control character, or an open quote, in a label.")
    return source, target


def _refuse_odd_labels(rows: Sequence[Row], edges: Sequence[Edge]) -> None:
    odd = [
        (row, label)
        for row, edge in zip(rows, edges, strict=True)
        for label in edge
        if not _NUMBER.fullmatch(label)
    ]
    for row, label in odd:
        if _REFORMATTED.fullmatch(label):
            raise Unreadable(
                f"line {row.line}: a spreadsheet seems to have rewritten {label!r}. {_HINT}"
            )
    if odd and len({row.line for row, _ in odd}) <= len(rows) / 4:
        row, label = odd[0]
        raise Unreadable(
            f"line {row.line}: {label!r} is not a number, as other labels are. {_HINT}"
        )


def _is_numeric(row: Row) -> bool:
    return len(row.cells) > 1 and all(_NUMBER.fullmatch(cell) for cell in row.cells[:2])


def _quote(row: Row) -> str:
    return repr(" ".join(row.cells)[:60])
