"""What may be uploaded, and how large."""

from typing import Literal

from kithly.settings import settings

Kind = Literal["image", "video"]
ContentType = Literal[
    "image/jpeg",
    "image/png",
    "image/webp",
    "image/gif",
    "image/heic",
    "image/heif",
    "image/avif",
    "video/mp4",
    "video/quicktime",
    "video/webm",
    "application/octet-stream",
]
UNKNOWN_TYPE = "application/octet-stream"
ALIASES = {
    "": UNKNOWN_TYPE,  # What a browser says of a type that its system does not know.
    "image/jpg": "image/jpeg",
    "image/pjpeg": "image/jpeg",
    "image/apng": "image/png",
    "image/x-png": "image/png",
    "image/heic-sequence": "image/heic",
    "image/heif-sequence": "image/heif",
    "video/3gpp": "video/mp4",
    "video/mov": "video/quicktime",
    "video/x-m4v": "video/mp4",
    "video/x-matroska": "video/webm",
}

MB = 1024 * 1024
MAX_VIDEO_BYTES = 100 * MB
MAX_PIXELS = 60_000_000
MAX_ANIMATION_FRAMES = 2000
MAX_ANIMATION_PIXELS = 600_000_000

SERVED_AS = {
    "jpg": "image/jpeg",
    "png": "image/png",
    "webp": "image/webp",
    "gif": "image/gif",
    "mp4": "video/mp4",
    "webm": "video/webm",
}


def kind_of(content_type: str) -> Kind:
    return "video" if content_type.startswith("video/") else "image"


def max_bytes(kind: Kind) -> int:
    return MAX_VIDEO_BYTES if kind == "video" else settings().image_max_bytes


def in_megabytes(size: int) -> str:
    return f"{size / MB:.3g} MB"


def type_of(file: str) -> str:
    return SERVED_AS[file.rpartition(".")[2]]
