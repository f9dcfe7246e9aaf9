"""What a graph file says of itself: its format, and whether its edges run both ways."""

import re
from collections.abc import Sequence

from kithly_cli.importing.errors import Unreadable
from kithly_cli.importing.rows import Row

_OTHER_FORMATS = {
    "JSON": r'\s*(\[\s*[\["{]|\{\s*")',
    "XML": r"\s*<(\?xml|graphml|gexf)",
    "DOT": r"\s*(strict\s+)?(di)?graph\b[^\n{]*\s*\{",
    "GML": r"(Creator .*\n)?\s*graph\s*\[",
    "Pajek": r"(%.*\n)*\*(vertices|network)\b",
    "DIMACS": r"(c\b.*\n)*p (edge|sp|col) \d",
}
_MATRIX = re.compile(r"%MatrixMarket\s+matrix\s+(\w+)\s+\w+\s+([a-z-]+)", re.I)
# As KONECT and SNAP say it.
_UNDIRECTED = re.compile(r"^\s*(%\s*sym\b|#\s*undirected\sgraph\b)", re.I | re.M)
_HEAD = 1000


def require_edge_list(text: str) -> None:
    for name, start in _OTHER_FORMATS.items():
        if re.match(start, text[:_HEAD], re.I):
            raise Unreadable(f"it is in {name} format. Export its edges as CSV, two labels a line.")
    if re.match(r"\s*%\s*bip\b", text):
        raise Unreadable("it is a bipartite graph, so one of its columns does not hold users.")
    if (banner := _MATRIX.search(text[:_HEAD])) and banner[1].lower() != "coordinate":
        raise Unreadable("only the coordinate form of Matrix Market lists edges.")


def is_matrix(text: str) -> bool:
    return bool(_MATRIX.search(text[:_HEAD]))


def is_undirected(text: str) -> bool:
    banner = _MATRIX.search(text[:_HEAD])
    return banner[2].lower() != "general" if banner else bool(_UNDIRECTED.search(text[:_HEAD]))


def matrix_entries(rows: Sequence[Row]) -> list[Row]:
    """The rows of a Matrix Market file that are edges: not its size line, nor a stored zero."""
    size, *entries = rows
    if len(size.cells) != 3 or not all(cell.isdecimal() for cell in size.cells):
        raise Unreadable(f"line {size.line} should give the rows, the columns and the entries.")
    height, width, count = map(int, size.cells)
    if height != width:
        raise Unreadable(f"line {size.line}: the matrix is not square, so it is no graph of users.")
    if count != len(entries):
        raise Unreadable(
            f"line {size.line} promises {count:,} entries, but the file has {len(entries):,}."
        )
    return [row for row in entries if not _is_zero(row.cells[2:])]


def _is_zero(values: Sequence[str]) -> bool:
    return bool(values) and all(re.fullmatch(r"[-+]?[0.]+([eE][-+]?\d+)?", each) for each in values)
