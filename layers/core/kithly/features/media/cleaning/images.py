"""Images. Only one that must be turned or converted is encoded again."""

import struct
from io import BytesIO
from pathlib import Path
from typing import Any

import pi_heif
from PIL import ExifTags, Image, ImageSequence, JpegImagePlugin, PngImagePlugin

from kithly.features.media import formats
from kithly.features.media.cleaning import boxes, chunks, colours
from kithly.features.media.cleaning.result import (
    CUT_SHORT,
    Cleaned,
    Rejected,
    require_few_pixels,
    too_many_pixels,
)
from kithly.features.media.cleaning.thumbnails import in_8_bits, thumbnail

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)

_THUMBNAIL_SIDE = 640
_QUALITY = 90
_EXTENSIONS = {"JPEG": "jpg", "PNG": "png", "WEBP": "webp", "GIF": "gif"}
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF orientation."""
_UNREADABLE = (OSError, ValueError, IndexError, EOFError, SyntaxError, RuntimeError, struct.error)


def clean(source: Path, target: Path, container: str) -> Cleaned:
    data = source.read_bytes()
    try:
        cleaned, data = _cleaned(data, container)
    except Image.DecompressionBombError:  # Pillow's own limit, which is higher than ours.
        raise too_many_pixels() from None
    except _UNREADABLE:
        raise Rejected(CUT_SHORT) from None
    target.write_bytes(data)
    return cleaned


def _cleaned(data: bytes, container: str) -> tuple[Cleaned, bytes]:
    image = _open(data, container)
    if container in ("HEIF", "AVIF"):
        container, data = _converted(image, data)
    elif (turn := _turn_needed(image)) is not None:
        data = _turned(image, turn, data, container)
    image.close()
    data = chunks.without_metadata(data, _EXTENSIONS[container])
    # Decoding what will be served shows that it is whole.
    image = _open(data, container)
    width, height = image.size
    image.draft(None, (_THUMBNAIL_SIDE, _THUMBNAIL_SIDE))
    codes = chunks.png_colour_codes(data) if container == "PNG" else None
    small = thumbnail(image, _THUMBNAIL_SIDE, None, codes)
    for frame in ImageSequence.Iterator(image):
        _require_small(frame)  # A GIF's frames can outgrow its first.
        frame.load()
    return Cleaned(_EXTENSIONS[container], width, height, small), data


def _open(data: bytes, container: str) -> Image.Image:
    image = Image.open(BytesIO(data), formats=[container])
    _require_small(image)
    return image


def _require_small(image: Image.Image, in_all: int = formats.MAX_ANIMATION_PIXELS) -> None:
    require_few_pixels(pixels := image.width * image.height)
    if (frames := _frame_count(image)) > formats.MAX_ANIMATION_FRAMES:
        raise Rejected(f"The animation has more than {formats.MAX_ANIMATION_FRAMES} frames.")
    require_few_pixels(pixels * frames, in_all, "animation")


def _frame_count(image: Image.Image) -> int:
    """The further pictures in a JPEG or HEIC are depth maps and the like, not an animation."""
    return getattr(image, "n_frames", 1) if image.format in ("GIF", "PNG", "WEBP", "AVIF") else 1


def _turn_needed(image: Image.Image) -> Image.Transpose | None:
    try:
        return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except _UNREADABLE:  # Broken metadata is common, and is about to be dropped.
        return None


def _turned(image: Image.Image, turn: Image.Transpose, data: bytes, container: str) -> bytes:
    _require_small(image, in_all=formats.MAX_PIXELS)  # Its frames are all held at once.
    frames = []
    for number in range(_frame_count(image)):
        image.seek(number)
        frames.append(image.transpose(turn))
    options: dict[str, Any] = {"quality": _QUALITY}
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        options = {
            "qtables": image.quantization,
            "subsampling": JpegImagePlugin.get_sampling(image),
        }
    elif container == "PNG":
        options["pnginfo"] = colour = PngImagePlugin.PngInfo()
        for name, chunk in chunks.png_chunks(data):
            if name in chunks.PNG_COLOUR:
                colour.add(name, chunk[8:-4])
    return _encoded(frames, container, **options)


def _encoded(frames: list[Image.Image], container: str, **options: Any) -> bytes:
    first, *rest = frames
    if rest:
        durations = [frame.info.get("duration", 0) for frame in frames]
        # The frames are whole pictures by now, so each replaces the one before.
        options |= {"append_images": rest, "duration": durations, "blend": 0, "disposal": 0}
        options |= {"save_all": True, "loop": first.info.get("loop", 0), "default_image": False}
    first.save(output := BytesIO(), container, icc_profile=first.info.get("icc_profile"), **options)
    return output.getvalue()


def _converted(image: Image.Image, data: bytes) -> tuple[str, bytes]:
    """From HEIF or AVIF to a format that every client shows."""
    _require_small(image, in_all=formats.MAX_PIXELS)  # Its frames are all held at once.
    if image.format == "AVIF":  # Its decoder gives the container's orientation as EXIF.
        turn = _turn_needed(image)
        codes = boxes.colour_codes(data)
    else:  # This one applies the container's, and sets EXIF's aside.
        turn = None if boxes.is_turned(data) else _TURNS.get(image.info["original_orientation"])
        named = image.info.get("nclx_profile")
        codes = named and (named["color_primaries"], named["transfer_characteristics"])
    frames = []
    for number in range(count := _frame_count(image)):
        if count > 1:
            image.seek(number)
        frame = in_8_bits(image.copy() if turn is None else image.transpose(turn))
        has_profile = bool(image.info.get("icc_profile"))
        frames.append(colours.in_srgb(frame, *codes) if codes and not has_profile else frame)
    container = "WEBP" if count > 1 else "PNG" if image.has_transparency_data else "JPEG"
    return container, _encoded(frames, container, quality=_QUALITY)
