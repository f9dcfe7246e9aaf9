import signal
import struct
import zlib
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageCms, ImageSequence, ImageStat
from PIL.ImageOps import exif_transpose
from PIL.PngImagePlugin import PngInfo

from kithly.features.media.cleaning import process
from kithly.platform import bucket
from tests.harness.media import (
    BLUE,
    GREEN,
    RED,
    SECRET,
    UPRIGHT,
    corners,
    exif,
    fetch,
    filmed,
    picture,
    saved,
    stored,
    upload,
)
from tests.harness.paths import public_data

SAMPLES = Path(__file__).with_name("samples")
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
CUT_SHORT = "The file is damaged or cut short."


def served(world, media):
    """The image and its thumbnail, once they are seen to hold no metadata."""
    assert media["status"] == "ready", media["reason"]
    files = [fetch(world, media[name]) for name in ("url", "thumbnail_url")]
    assert not any(SECRET.encode() in file for file in files)
    images = [Image.open(BytesIO(file)) for file in files]
    assert not any(image.getexif() for image in images)
    assert images[0].size == (media["width"], media["height"])
    return images


def with_metadata(image, format, orientation=1, **options):
    text = PngInfo()
    text.add_text("Location", SECRET)
    notes = {"xmp": SECRET.encode(), "comment": SECRET, "pnginfo": text}
    return saved(image, format, exif=exif(orientation), **notes | options)


def animation(format, orientation=1):
    first, *rest = (Image.new("RGB", (30, 20), colour) for colour in (RED, GREEN, BLUE))
    timing = {"duration": [100, 200, 300], "loop": 3}
    return with_metadata(first, format, orientation, save_all=True, append_images=rest, **timing)


def reason_for(user, content, content_type):
    media = upload(user, content, content_type)
    assert (media["status"], media["url"], stored()) == ("rejected", None, [])
    return media["reason"]


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIC", "AVIF"])
def test_a_sideways_photo_is_served_upright_in_its_colours_with_no_location(world, ada, format):
    if format == "HEIC":
        content = (SAMPLES / "sideways.heic").read_bytes()
    else:
        content = with_metadata(picture().rotate(90, expand=True), format, 6, icc_profile=PROFILE)
    assert SECRET.encode() in content

    media = upload(ada, content, f"image/{format.lower()}")

    for image in served(world, media):
        assert (image.size, corners(image)) == ((96, 64), UPRIGHT)
        assert image.info["icc_profile"][128:] == PROFILE[128:]  # The header holds a date.
    content_type = world.browser.get(media["url"]).headers["Content-Type"]
    assert content_type == f"image/{'jpeg' if format in ('HEIC', 'AVIF') else format.lower()}"
    assert list(bucket.files(bucket.UPLOADS)) == []


def test_every_orientation_is_undone(world, ada):
    turns = "FLIP_LEFT_RIGHT ROTATE_180 FLIP_TOP_BOTTOM TRANSPOSE ROTATE_90 TRANSVERSE ROTATE_270"
    for orientation, turn in enumerate(turns.split(), start=2):
        content = with_metadata(picture().transpose(Image.Transpose[turn]), "JPEG", orientation)

        assert corners(served(world, upload(ada, content, "image/jpeg"))[0]) == UPRIGHT


@pytest.mark.parametrize("name", ["Landscape_1", "Landscape_6", "Portrait_8"])
def test_real_photos_come_out_as_a_viewer_would_show_them(world, ada, name):
    path = public_data(f"images/{name}.jpg")

    image, thumbnail = served(world, upload(ada, path.read_bytes(), "image/jpeg"))

    assert (image.width > image.height, max(thumbnail.size)) == (name[0] == "L", 640)
    difference = ImageChops.difference(image, exif_transpose(Image.open(path)))
    assert max(ImageStat.Stat(difference).mean) < 3


@pytest.mark.parametrize(
    ("format", "mode", "options"),
    [
        ("JPEG", "RGB", {"progressive": True, "restart_marker_rows": 1}),
        ("JPEG", "CMYK", {}),
        ("JPEG", "L", {}),
        ("PNG", "RGBA", {}),
        ("PNG", "P", {"transparency": 0}),
        ("PNG", "1", {}),
        ("WEBP", "RGBA", {}),
        ("GIF", "P", {}),
    ],
)
def test_an_upright_image_keeps_every_pixel_and_loses_what_is_appended(
    world, ada, format, mode, options
):
    content = with_metadata(picture().convert(mode), format, **options)

    image, _ = served(world, upload(ada, content + SECRET.encode(), f"image/{format.lower()}"))

    assert image.convert("RGBA").tobytes() == Image.open(BytesIO(content)).convert("RGBA").tobytes()


def test_only_the_first_picture_of_a_phones_jpeg_is_kept(world, ada):
    content = with_metadata(picture(), "MPO", save_all=True, append_images=[picture(48, 32)])

    image, _ = served(world, upload(ada, content, "image/jpeg"))

    assert (image.format, corners(image)) == ("JPEG", UPRIGHT)


def test_broken_metadata_does_not_cost_the_picture(world, ada):
    content = saved(picture(), "WEBP", exif=b"Exif\0\0not a directory")

    assert corners(served(world, upload(ada, content, "image/webp"))[0]) == UPRIGHT


@pytest.mark.parametrize(
    ("format", "orientation"), [("GIF", 1), ("WEBP", 1), ("PNG", 1), ("WEBP", 6), ("PNG", 6)]
)
def test_an_animation_keeps_its_frames_and_timing(world, ada, format, orientation):
    media = upload(ada, animation(format, orientation), f"image/{format.lower()}")

    image, thumbnail = served(world, media)
    frames = [(corners(each)[0], each.info["duration"]) for each in ImageSequence.Iterator(image)]
    assert (frames, image.info["loop"]) == ([(RED, 100), (GREEN, 200), (BLUE, 300)], 3)
    assert image.size == thumbnail.size == ((30, 20) if orientation == 1 else (20, 30))
    assert corners(thumbnail)[0] == RED


def test_colours_that_a_thumbnail_or_a_jpeg_cannot_carry_are_converted(world, ada):
    grey = upload(ada, saved(Image.new("I;16", (8, 8), 128 * 257)))
    wide = upload(ada, (SAMPLES / "display-p3.heic").read_bytes(), "image/heic")

    assert served(world, grey)[1].getpixel((0, 0)) == pytest.approx((128, 128, 128), abs=2)
    assert served(world, wide)[0].getpixel((0, 0)) == pytest.approx((215, 93, 31), abs=6)


@pytest.mark.parametrize(
    ("format", "announced", "served_as"),
    [
        ("WEBP", "image/jpeg", "image/webp"),
        ("PNG", "image/gif", "image/png"),
        ("JPEG", "image/heic", "image/jpeg"),
        ("JPEG", "image/jpg", "image/jpeg"),
        ("GIF", "video/mp4", "image/gif"),
        ("PNG", "application/octet-stream", "image/png"),
        ("PNG", "", "image/png"),
        ("AVIF", "image/avif", "image/jpeg"),
        ("AVIF", "image/jpeg", "image/jpeg"),
    ],
)
def test_a_file_is_taken_for_what_it_is(world, ada, format, announced, served_as):
    media = upload(ada, with_metadata(picture(), format), announced)

    assert (corners(served(world, media)[0]), media["kind"]) == (UPRIGHT, "image")
    assert world.browser.get(media["url"]).headers["Content-Type"] == served_as


def test_a_video_announced_as_an_image_is_a_video(ada):
    media = upload(ada, filmed(), "image/gif")

    assert (media["status"], media["kind"]) == ("ready", "video")


@pytest.mark.parametrize("content", [b"<svg xmlns='http://www.w3.org/2000/svg'/>", b"%PDF-1.7\n"])
def test_a_file_of_no_supported_type_is_rejected(ada, content):
    assert reason_for(ada, content, "image/png") == "The file is not a supported image or video."


def test_an_image_announced_as_a_video_has_an_images_limit(world, ada):
    large = saved(picture()).ljust(5 * 2**20 + 1)

    assert reason_for(ada, large, "video/mp4") == "The image is larger than 5 MB."
    world.configure(image_max_bytes=8 * 2**20)
    assert upload(ada, large, "image/png")["status"] == "ready"


def test_an_avif_keeps_its_transparency_and_its_colours(world, ada):
    clear = upload(ada, saved(Image.new("RGBA", (16, 16), (0, 0, 0, 0)), "AVIF"), "image/avif")
    plain = saved(Image.new("RGB", (16, 16), (200, 100, 50)), "AVIF")
    wide = upload(ada, plain.replace(b"nclx\0\1", b"nclx\0\x0c"), "image/avif")

    assert served(world, clear)[0].getpixel((0, 0))[3] == 0
    assert served(world, wide)[0].getpixel((0, 0)) == pytest.approx((215, 93, 31), abs=6)


def test_an_animated_avif_keeps_its_frames_and_timing(world, ada):
    image, _ = served(world, upload(ada, animation("AVIF"), "image/avif"))

    frames = [(corners(each)[0], each.info["duration"]) for each in ImageSequence.Iterator(image)]
    assert frames == [(RED, 100), (GREEN, 200), (BLUE, 300)]


def test_a_heic_that_only_its_exif_turns_is_served_upright(world, ada):
    content = bytearray((SAMPLES / "sideways.heic").read_bytes().replace(b"irot", b"free"))
    # The last property of the picture must no longer be marked as essential.
    at = content.index(b"ipma") - 4
    content[at + int.from_bytes(content[at : at + 4]) - 1] &= 0x7F

    for image in served(world, upload(ada, bytes(content), "image/heic")):
        assert (image.size, corners(image)) == ((96, 64), UPRIGHT)


def test_a_grey_heif_of_10_bits_keeps_its_greys(world, ada):
    media = upload(ada, (SAMPLES / "grey-10-bit.heic").read_bytes(), "image/heif")

    for image in served(world, media):
        greys = [image.convert("L").getpixel((0, y)) for y in (16, 32, 48)]
        assert greys == pytest.approx([66, 130, 194], abs=4)


def test_the_thumbnail_of_a_png_that_names_its_colours_by_code_is_converted(world, ada):
    display_p3 = PngInfo()
    display_p3.add(b"cICP", bytes([12, 13, 0, 1]))

    media = upload(ada, saved(Image.new("RGB", (16, 16), (200, 100, 50)), pnginfo=display_p3))

    assert served(world, media)[1].getpixel((0, 0)) == pytest.approx((215, 93, 31), abs=6)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF", "HEIC", "AVIF"])
def test_an_image_that_is_cut_short_is_rejected(ada, format):
    whole = (SAMPLES / "sideways.heic").read_bytes() if format == "HEIC" else None
    whole = whole or (saved(picture(), format) if format == "JPEG" else animation(format))

    for length in (14, len(whole) // 2, len(whole) - 1):
        assert reason_for(ada, whole[:length], f"image/{format.lower()}") == CUT_SHORT


def test_a_file_that_crashes_its_decoder_is_rejected_and_the_next_is_not(ada):
    damaged = (SAMPLES / "sideways.heic").read_bytes().replace(b"Exif", b"Ex\xfff", 1)

    assert reason_for(ada, damaged, "image/heic") == CUT_SHORT
    assert upload(ada)["status"] == "ready"


def test_a_decoder_that_runs_out_of_time_costs_the_file_but_one_that_is_killed_does_not(ada):
    def reason_after(ending):
        upload(ada)
        process.child()[0].send_signal(ending)
        return upload(ada)["reason"]

    assert reason_after(signal.SIGALRM) == "The file takes too much time or memory to read."
    assert reason_after(signal.SIGKILL) is None


@pytest.mark.parametrize("side", [7800, 60_000])
def test_a_small_file_of_too_many_pixels_is_rejected_unread(ada, side):
    content = bytearray(saved(picture()))
    content[16:24] = struct.pack(">II", side, side)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))

    reason = reason_for(ada, bytes(content), "image/png")

    assert reason == "The picture has more than 60 million pixels."


@pytest.mark.parametrize(
    ("side", "frames", "excess"), [(1, 2001, "2000 frames"), (1000, 601, "600 million pixels")]
)
def test_an_animation_past_the_limits_is_rejected(ada, side, frames, excess):
    header = b"GIF89a" + struct.pack("<HH", side, side) + b"\x80\0\0" + bytes(6)
    one_pixel = b",\0\0\0\0\1\0\1\0\0\2\2D\1\0"

    reason = reason_for(ada, header + one_pixel * frames + b";", "image/gif")

    assert reason == f"The animation has more than {excess}."
