"""Splits text into rows, working out its delimiter."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kithly_cli.importing.errors import Unreadable

ERROR_CELL = re.compile(r"#N/A|#(REF|VALUE|DIV/0|NUM|NULL)!|#NAME\?")

_DELIMITERS = {"tab": "\t", ",": ",", ";": ";", "|": "|", "space": " "}
_ANY_DELIMITER = re.compile(r"[\t,;|]")
_QUOTED = re.compile(r'"[^"]*"')
_NOT_DATA = re.compile(r"""[\s,;|"]*$|\s*"?(#|%|//|sep=.$)""")
_SAMPLE_LINES = 200

Line = tuple[int, str]


class Row(NamedTuple):
    line: int
    cells: list[str]


def read(text: str, delimiter: str | None) -> list[Row]:
    # An error in a row's first cell would otherwise pass for a comment.
    lines = [
        (number, line)
        for number, line in enumerate(text.split("\n"), 1)
        if ERROR_CELL.match(line.lstrip('"')) or not _NOT_DATA.match(line)
    ]
    if not lines:
        raise Unreadable("there are no edges in it.")
    return list(_split(lines, delimiter or _delimiter_of(lines)))


def _split(lines: Sequence[Line], delimiter: str) -> Iterator[Row]:
    texts = (text.rstrip(" ") for _, text in lines)
    if delimiter == "space":
        texts = (" ".join(text.split()) for text in texts)
    else:
        # csv takes a space after a closing quote for an error.
        texts = (re.sub(r'(?<=\S") +(?=[\t,;|])', "", text) for text in texts)
    reader = csv.reader(
        (text + "\n" for text in texts),
        delimiter=_DELIMITERS[delimiter],
        skipinitialspace=True,
        strict=True,
    )
    start = 0
    try:
        for cells in reader:
            yield Row(lines[start][0], [cell.strip() for cell in cells])
            start = reader.line_num
    except csv.Error:
        raise Unreadable(f"line {lines[start][0]} has a quote that is not closed.") from None


def _delimiter_of(lines: Sequence[Line]) -> str:
    """The delimiter under which most lines begin with two labels that hold no other delimiter."""
    sample = [_QUOTED.sub("quoted", text).strip(" ") for _, text in lines[:_SAMPLE_LINES]]
    readings = {name: [_labels(text, name) for text in sample] for name in _DELIMITERS}
    scores = {name: _score(reading) for name, reading in readings.items()}
    best, *rivals = (name for name in _DELIMITERS if scores[name] == max(scores.values()))
    rivals = [name for name in rivals if readings[name] != readings[best]]
    if scores[best][0] and (not rivals or (best, rivals) == ("tab", ["space"])):
        return best
    number, text = lines[min(len(lines), _SAMPLE_LINES) - 1]
    if not scores[best][0] and not _ANY_DELIMITER.search(text.strip("\t,;| ")):
        # There is one label a line, which is reported as such.
        return next((name for name, mark in _DELIMITERS.items() if mark in text), "space")
    raise Unreadable(
        f"line {number} ({text[:60]!r}) splits in more than one way. Give --delimiter."
    )


def _labels(text: str, delimiter: str) -> list[str] | None:
    cells = text.split() if delimiter == "space" else text.split(_DELIMITERS[delimiter])
    labels = [cell.strip() for cell in cells if cell.strip()][:2]
    return labels if len(labels) == 2 and not _ANY_DELIMITER.search("".join(labels)) else None


def _score(reading: list[list[str] | None]) -> tuple[int, int]:
    # Titles may split in any way, so the first lines count only when there are no others.
    clean = [labels for labels in reading[len(reading) // 2 :] if labels]
    return len(clean), sum("".join(labels).isdecimal() for labels in clean)
