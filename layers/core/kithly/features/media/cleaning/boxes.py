"""The properties of the pictures in a HEIF or AVIF file, which their decoders do not all tell."""

import struct
from collections.abc import Iterator

_PATH = ((b"meta", 4), (b"iprp", 0), (b"ipco", 0))
"""Each box's name, and the bytes that come before its children."""


def is_turned(data: bytes) -> bool:
    """Whether the container gives an orientation, which then overrules EXIF."""
    return any(name in (b"irot", b"imir") for name, _ in _properties(data))


def colour_codes(data: bytes) -> tuple[int, int] | None:
    """The primaries and the transfer function."""
    for name, body in _properties(data):
        if name == b"colr" and body.startswith(b"nclx"):
            return struct.unpack_from(">HH", body, 4)
    return None


def _properties(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    for wanted, header in _PATH:
        data = next((body[header:] for name, body in _children(data) if name == wanted), b"")
    return _children(data)


def _children(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    start = 0
    while start + 8 <= len(data):
        (size, name), header = struct.unpack_from(">I4s", data, start), 8
        if size == 1:
            size, header = int.from_bytes(data[start + 8 : start + 16]), 16
        end = start + size if size >= header else len(data)
        yield name, data[start + header : end]
        start = end
