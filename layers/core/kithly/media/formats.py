"""What may be uploaded, and how large."""

from typing import Literal

Kind = Literal["image", "video"]
ContentType = Literal[
    "image/jpeg",
    "image/png",
    "image/webp",
    "image/gif",
    "image/heic",
    "image/heif",
    "video/mp4",
    "video/quicktime",
    "video/webm",
]

MB = 1024 * 1024
MAX_BYTES: dict[Kind, int] = {"image": 5 * MB, "video": 100 * MB}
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


def type_of(file: str) -> str:
    return SERVED_AS[file.rpartition(".")[2]]
