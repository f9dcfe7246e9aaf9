"""Small stills, in WebP."""

from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms

from kithly.features.media.cleaning import colours

_ICC_COLOUR_SPACE = slice(16, 20)


def thumbnail(
    image: Image.Image,
    longest_side: int,
    turn: Image.Transpose | None,
    colour_codes: tuple[int, int] | None,
) -> bytes:
    profile = image.info.get("icc_profile") or b""
    image = in_8_bits(image)
    if image.has_transparency_data or image.mode not in ("RGB", "L", "CMYK"):
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    scale = min(1, longest_side / max(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    small = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
    if colour_codes:  # They overrule a profile.
        small, profile = colours.in_srgb(small, *colour_codes), b""
    if profile and profile[_ICC_COLOUR_SPACE] != b"RGB ":  # The only kind that WebP can carry.
        small, profile = _in_srgb(small, profile), b""
    if turn is not None:
        small = small.transpose(turn)
    small.save(output := BytesIO(), "WEBP", quality=80, method=2, icc_profile=profile)
    return output.getvalue()


def in_8_bits(image: Image.Image) -> Image.Image:
    """Pillow has already narrowed every mode but grey."""
    return image.point(lambda value: value / 257).convert("L") if image.mode == "I;16" else image


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    with suppress(ImageCms.PyCMSError):  # Viewers ignore a profile that does not fit, too.
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
    return image
