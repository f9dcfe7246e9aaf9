"""Copies the parts of an image file that draw it, so that nothing is decoded or loses quality.

Each format has a list of what to keep, and ends where its image ends: phones append whole videos.
A file that ends too soon raises ValueError or IndexError.
"""

import re
from collections.abc import Callable, Iterator

PNG_COLOUR = (b"gAMA", b"cHRM", b"sRGB", b"cICP")

_PNG_ANIMATION = (b"acTL", b"fcTL", b"fdAT")
_PNG_KEPT = (b"IHDR", b"PLTE", b"tRNS", b"iCCP", b"IDAT", b"IEND", *PNG_COLOUR, *_PNG_ANIMATION)
_WEBP_KEPT = (b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ICCP", b"ANIM", b"ANMF")
_WEBP_HAS_EXIF_OR_XMP = 0b1100
_GIF_KEPT = (b"\x2c", b"\x21\xf9", b"\x21\xff\x0bNETSCAPE2.0", b"\x21\xff\x0bICCRGBG1")
# The first is JFIF at the length that has no thumbnail.
_JPEG_KEPT = re.compile(rb"\xff(\xe0\0\x10JFIF|\xe2..ICC_PROFILE|\xee..Adobe|[\xc0-\xdf])", re.S)
_JPEG_MARKER = re.compile(rb"\xff[^\0\xd0-\xd7\xff]")
_JPEG_SCAN, _JPEG_END = b"\xff\xda", b"\xff\xd9"


def without_metadata(data: bytes, extension: str) -> bytes:
    return b"".join(_KEPT_PARTS[extension](data))


def png_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each one's name, and the whole of it."""
    start, name = 8, b""
    while name != b"IEND":
        chunk = _take(data, start, 12 + int.from_bytes(data[start : start + 4]))
        yield (name := chunk[4:8]), chunk
        start += len(chunk)


def png_colour_codes(data: bytes) -> tuple[int, int] | None:
    """The primaries and the transfer function."""
    return next(((chunk[8], chunk[9]) for name, chunk in png_chunks(data) if name == b"cICP"), None)


def _png(data: bytes) -> Iterator[bytes]:
    yield data[:8]
    yield from (chunk for name, chunk in png_chunks(data) if name in _PNG_KEPT)


def _jpeg(data: bytes) -> Iterator[bytes]:
    yield data[:2]
    end, segment = 2, b""
    while marker := _JPEG_MARKER.search(data, end):
        start = marker.start()
        if segment.startswith(_JPEG_SCAN):  # The pixels lie between a scan and the next marker.
            yield data[end:start]
        if marker[0] == _JPEG_END:
            yield _JPEG_END
            return
        segment = _take(data, start, 2 + int.from_bytes(data[start + 2 : start + 4]))
        if _JPEG_KEPT.match(segment):
            yield segment
        end = start + len(segment)
    raise ValueError("no end marker")


def _webp(data: bytes) -> Iterator[bytes]:
    start, end, body = 12, 8 + int.from_bytes(data[4:8], "little"), bytearray(b"WEBP")
    while start < end:
        size = int.from_bytes(data[start + 4 : start + 8], "little")
        chunk = _take(data, start, 8 + size + size % 2)
        if chunk.startswith(_WEBP_KEPT):
            body += chunk
        start += len(chunk)
    if body.startswith(b"WEBPVP8X"):
        body[12] &= ~_WEBP_HAS_EXIF_OR_XMP
    yield b"RIFF" + len(body).to_bytes(4, "little") + body


def _gif(data: bytes) -> Iterator[bytes]:
    def palette_size(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    start = 13 + palette_size(data[10])
    yield data[:start]
    while data[start] != ord(";"):
        if data[start] not in b",!":  # Some encoders leave stray bytes between blocks.
            start += 1
            continue
        is_frame = data[start] == ord(",")
        end = start + (11 + palette_size(data[start + 9]) if is_frame else 2)
        while data[end]:
            end += 1 + data[end]
        if data.startswith(_GIF_KEPT, start):
            yield data[start : end + 1]
        start = end + 1
    yield b";"


def _take(data: bytes, start: int, size: int) -> bytes:
    if start + size > len(data):
        raise ValueError("past the end")
    return data[start : start + size]


_KEPT_PARTS: dict[str, Callable[[bytes], Iterator[bytes]]] = {
    "jpg": _jpeg,
    "png": _png,
    "webp": _webp,
    "gif": _gif,
}
