"""What a file is, by its first bytes. Only that format's reader is then let near it."""

import re
from pathlib import Path

from kithly.features.media.cleaning.result import Rejected
from kithly.features.media.formats import Kind

_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8",
    "WEBP": rb"RIFF....WEBP",
    "AVIF": rb"....ftyp(m[is]f1(....){1,6}?)?avi[fs]",
    "HEIF": rb"....ftyp(hei.|hev.|m[is]f1)",
    "MP4": rb"....(ftyp|moov|mdat|wide|free|skip)",
    "WEBM": rb"\x1a\x45\xdf\xa3",
}


def container_of(path: Path) -> str:
    """Its name, as Pillow or FFmpeg knows it."""
    with path.open("rb") as file:
        start = file.read(64)
    for container, signature in _SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            return container
    raise Rejected("The file is not a supported image or video.")


def kind_of(container: str) -> Kind:
    return "video" if container in ("MP4", "WEBM") else "image"
