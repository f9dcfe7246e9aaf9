"""From a file, compressed or not, to its text."""

import bz2
import codecs
import gzip
import lzma
import zlib
from pathlib import Path

from kithly_cli.importing.errors import Unreadable

_DECOMPRESSORS = {b"\x1f\x8b": gzip, b"BZh": bz2, b"\xfd7zXZ": lzma}
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
# UTF-32's little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}
_HINT = "Give its encoding, such as --encoding windows-1252 or --encoding utf-16-le."


def text_of(path: Path, encoding: str | None) -> str:
    """With `\\n` between lines. Nothing is guessed: the file or the caller names the encoding."""
    data = _bytes_of(path)
    if data.startswith(_WORKBOOKS):
        raise Unreadable("it is a workbook or a zip archive. Save it as CSV, or unpack it.")
    marked = (name for mark, name in _MARKS.items() if data.startswith(mark))
    encoding = encoding or next(marked, "UTF-8")
    try:
        text = data.decode(encoding)
    except LookupError:
        raise Unreadable(f"there is no encoding named {encoding!r}.") from None
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Unreadable(f"line {line} is not {encoding}. {_HINT}") from None
    if "\0" in text:
        raise Unreadable(f"it is not text in {encoding}. {_HINT}")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _bytes_of(path: Path) -> bytes:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from None
    for signature, module in _DECOMPRESSORS.items():
        if data.startswith(signature):
            try:
                return module.decompress(data)
            except (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError):
                raise Unreadable("it is compressed, and damaged or cut short.") from None
    return data
