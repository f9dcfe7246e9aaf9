"""What comes of cleaning a file."""

from typing import NamedTuple

from kithly.features.media.formats import MAX_PIXELS

CUT_SHORT = "The file is damaged or cut short."


class Cleaned(NamedTuple):
    extension: str
    width: int
    height: int
    thumbnail: bytes


class Rejected(Exception):
    """Its text is shown to the uploader."""


def require_few_pixels(count: int, limit: int = MAX_PIXELS, thing: str = "picture") -> None:
    if count > limit:
        raise too_many_pixels(limit, thing)


def too_many_pixels(limit: int = MAX_PIXELS, thing: str = "picture") -> Rejected:
    return Rejected(f"The {thing} has more than {limit // 10**6} million pixels.")
