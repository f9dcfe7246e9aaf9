"""Prints rows, for people or for programs."""

import csv
import json
import sys
from collections.abc import Iterable, Sequence
from typing import Literal

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

Format = Literal["table", "csv", "json"]


def show(columns: Sequence[str], rows: Iterable[Sequence[object]], format: Format | None) -> None:
    """With no format: a table on a terminal, and otherwise CSV. JSON has a line a row."""
    match format or ("table" if sys.stdout.isatty() else "csv"):
        case "csv":
            writer = csv.writer(sys.stdout, lineterminator="\n")
            writer.writerow(columns)
            writer.writerows(rows)
        case "json":
            for row in rows:
                print(json.dumps(dict(zip(columns, row, strict=True)), default=str))
        case "table":
            table = Table(*(Column(Text(name), overflow="fold") for name in columns))
            for row in rows:
                table.add_row(*(Text("" if value is None else str(value)) for value in row))
            Console().print(table)
