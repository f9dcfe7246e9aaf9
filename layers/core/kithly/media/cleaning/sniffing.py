"""What a file is, by its first bytes. Only that format's reader is then let near it."""

import re

from kithly.media.cleaning.result import Rejected

_CONTAINERS = {
    "JPEG": (rb"\xff\xd8\xff", ["image/jpeg"]),
    "PNG": (rb"\x89PNG", ["image/png"]),
    "GIF": (rb"GIF8", ["image/gif"]),
    "WEBP": (rb"RIFF....WEBP", ["image/webp"]),
    "HEIF": (rb"....ftyp(hei.|hev.|m[is]f1)", ["image/heic", "image/heif"]),
    "MP4": (rb"....(ftyp(?!avi)|moov|mdat|wide|free|skip)", ["video/mp4", "video/quicktime"]),
    "WEBM": (rb"\x1a\x45\xdf\xa3", ["video/webm"]),
}


def require_type(start: bytes, claimed: str) -> str:
    """Returns the container's name, as Pillow or FFmpeg knows it."""
    for container, (signature, types) in _CONTAINERS.items():
        if re.match(signature, start, re.DOTALL):
            if claimed not in types:
                raise Rejected(f"The file is {types[0]}, not {claimed}.")
            return container
    raise Rejected(f"The file is not {claimed}.")
