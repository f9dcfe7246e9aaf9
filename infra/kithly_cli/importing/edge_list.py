"""Reads an edge list as people save it, and refuses to guess where a guess could be wrong."""

import re
from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from kithly.features.accounts.lookup import MAX_EXTERNAL_ID_LENGTH
from kithly_cli.importing import decoding, dialects, doubts
from kithly_cli.importing import rows as files
from kithly_cli.importing.doubts import HINT, NUMBER, Edge
from kithly_cli.importing.errors import Unreadable
from kithly_cli.importing.rows import Row

__all__ = ["Edge", "EdgeList", "Unreadable", "read"]

_SUFFIX = "(node|user)?(id|name|label)?"
_SOURCE = re.compile(f"(source|src|from|follower|start){_SUFFIX}")
_TARGET = re.compile(f"(target|dst|dest|destination|to|follow(s|ed|ee|ing)|friend|end){_SUFFIX}")
_EITHER = re.compile("(user|node|person|account|vertex|member|id|uid)(id|name)?[12ab]?(id)?")
_ABOUT_ONE = re.compile("(user|account|screen|display|full)?(name|handle|address)|e?mail(address)?")
_CONTROL = re.compile(r"[\x00-\x1f\x7f\ufeff]")
_MAX_HEADINGS = 6


class EdgeList(NamedTuple):
    edges: list[Edge]
    headings: list[Row]
    repeats: int
    self_loops: int


def read(
    path: Path,
    delimiter: str | None = None,
    header_rows: int | None = None,
    encoding: str | None = None,
) -> EdgeList:
    """An edge that the file calls undirected is given both ways."""
    text = decoding.text_of(path, encoding)
    dialects.require_edge_list(text)
    rows = files.read(text, delimiter)
    if not any(sum(map(bool, row.cells)) > 1 for row in rows[len(rows) // 2 :]):
        raise Unreadable(f"line {rows[-1].line} ({_quote(rows[-1])}) does not have two labels.")
    if dialects.is_matrix(text):
        rows, header_rows = dialects.matrix_entries(rows), 0
    start = _count_headings(rows) if header_rows is None else header_rows
    headings, rows = rows[:start], rows[start:]
    header = headings[-1] if headings else None
    # Files joined end to end repeat their header.
    rows = [row for row in rows if not (header and row.cells == header.cells)]
    edges = _edges(header, rows, guessing=header_rows is None)
    between_two = [edge for edge in edges if edge[0] != edge[1]]
    distinct = dict.fromkeys(between_two)
    repeats, self_loops = len(between_two) - len(distinct), len(edges) - len(between_two)
    both_ways = (
        edges if dialects.is_undirected(text) else compress(edges, _undirected_rows(header, rows))
    )
    distinct |= dict.fromkeys((target, source) for source, target in both_ways if source != target)
    return EdgeList(list(distinct), headings, repeats, self_loops)


def _edges(header: Row | None, rows: Sequence[Row], *, guessing: bool) -> list[Edge]:
    if not rows:
        raise Unreadable("there are no edges in it.")
    columns = _columns(header, guessing=guessing) if header else (0, 1)
    edges = [_edge(row, columns) for row in rows]
    body = 1 if header is None and len(rows) > 1 else 0  # A header may have passed for an edge.
    doubts.refuse_values(rows[body:], edges[body:])
    if guessing:
        doubts.refuse_odd_labels(rows, edges)
    if guessing and not (header and _names_its_columns(header)):
        _refuse_list_of_people(header or rows[0], edges)
        doubts.refuse_unlike_columns(rows, edges)
        doubts.refuse_other_layouts(rows, edges)
    return edges


def _count_headings(rows: Sequence[Row]) -> int:
    top = rows[:_MAX_HEADINGS]
    if named := [index for index, row in enumerate(top) if _names_its_columns(row)]:
        first = named[0]
        if not any(map(_is_numeric, top[:first])):
            return first + 1
    numeric = next((index for index, row in enumerate(top) if _is_numeric(row)), None)
    if numeric and all(map(_is_numeric, rows[numeric : numeric + 50])):
        for row in top[:numeric]:
            if NUMBER.fullmatch(row.cells[0]):
                return 0  # More likely a broken edge than a title.
        return numeric
    keyed = next((index for index, row in enumerate(top) if any(_are_ids(row))), None)
    if keyed is not None and all(all(_are_ids(row)) for row in rows[keyed : keyed + 50]):
        return keyed
    titles = next(
        (index for index, row in enumerate(top) if len(list(filter(None, row.cells))) > 1), 0
    )
    labels = {cell for row in rows[titles + 1 :] for cell in row.cells[:2]}
    labels_recur = len(labels) < len(rows) - titles
    if titles and rows[0].cells[0] in labels:
        return 0
    if labels_recur and numeric != titles and labels.isdisjoint(rows[titles].cells[:2]):
        row = rows[titles]
        raise Unreadable(f"line {row.line} ({_quote(row)}) could be a header or an edge. {HINT}")
    return titles


def _names_its_columns(row: Row) -> bool:
    known = list(filter(_is_person, _names(row)))
    # "user1,user2" is also how sample data names people.
    return len(known) >= 2 and not all(re.fullmatch(r"user\d", name) for name in known)


def _is_person(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern in (_SOURCE, _TARGET, _EITHER))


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


def _refuse_list_of_people(first: Row, edges: Sequence[Edge]) -> None:
    """Its header names a person once, and its two columns have no label in common."""
    names = _names(first)[:2]
    is_header = any(_ABOUT_ONE.fullmatch(name) or _is_person(name) for name in names)
    sources, targets = ({edge[side] for edge in edges} for side in (0, 1))
    if is_header and sources.isdisjoint(targets) and not re.search(r"\d", "".join(names)):
        raise Unreadable(
            f"line {first.line} ({_quote(first)}) does not name two people, {doubts.NOT_WHO}."
            f" {doubts.NAME_THEM}"
        )


def _undirected_rows(header: Row | None, rows: Sequence[Row]) -> list[bool]:
    """Gephi says so of each edge."""
    if not header or "type" not in (names := _names(header)):
        return [False] * len(rows)
    at = names.index("type")
    return ["".join(row.cells[at : at + 1]).lower() in ("undirected", "mutual") for row in rows]


def _is_numeric(row: Row) -> bool:
    return len(row.cells) > 1 and all(NUMBER.fullmatch(cell) for cell in row.cells[:2])


def _are_ids(row: Row) -> list[bool]:
    """Of its two labels, whether each is something that no heading is."""
    return [doubts.shape_of(cell) in ("address", "token") for cell in [*row.cells, ""][:2]]


def _quote(row: Row) -> str:
    return repr(" ".join(row.cells)[:60])
