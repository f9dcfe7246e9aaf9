"""What the largest uploads cost the worker, and what attachments cost a feed."""

import os
import subprocess
import sys
from io import BytesIO
from statistics import median

import av
import pytest
from PIL import Image

from kithly.features.media.formats import MB, kind_of, max_bytes
from kithly_functions.workers.media import handler as worker
from tests.benchmarks.measuring import measuring
from tests.harness.media import exif, fill_feeds, picture, saved

# From a small parent, since a child's peak memory starts from its parent's.
CLEAN = """
import resource, sys
from pathlib import Path
from kithly.features.media.cleaning import process
from kithly.features.media.cleaning.result import Rejected
source = Path(sys.argv[1])
try:
    outcome = process.clean(source, source.with_suffix(".clean")) and "ready"
except Rejected:
    outcome = "rejected"
child, pipe = process.child()
pipe.close()
child.wait()
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(outcome, used.ru_utime + used.ru_stime, used.ru_maxrss // 1024)
"""


def noise(width, height, grain):
    size = width // grain, height // grain
    return Image.frombytes("RGB", size, os.urandom(3 * size[0] * size[1])).resize((width, height))


def photo(orientation):
    return saved(noise(4032, 3024, 8), "JPEG", quality=85, exif=exif(orientation))


def animation():
    first, *rest = (noise(480, 270, 90).quantize(16, method=2) for _ in range(200))
    return saved(first, "GIF", save_all=True, append_images=rest, duration=40)


def video():
    """One 1080p frame of HDR noise, repeated up to the limit."""
    with av.open(output := BytesIO(), "w", "mp4") as film:
        stream = film.add_stream("libx264", 30, {"preset": "ultrafast"}, width=1920, height=1080)
        stream.codec_context.color_primaries, stream.codec_context.color_trc = 9, 18
        frame = av.VideoFrame.from_image(noise(1920, 1080, 24))
        (encoded,) = *stream.encode(frame), *stream.encode()
        for number in range(99 * MB // encoded.size):
            packet = av.Packet(bytes(encoded))
            packet.stream, packet.time_base, packet.is_keyframe = stream, encoded.time_base, True
            packet.pts = packet.dts = number
            film.mux(packet)
    return output.getvalue()


UPLOADS = {
    "12 MP JPEG": ("image/jpeg", "ready", lambda: photo(1)),
    "12 MP JPEG, sideways": ("image/jpeg", "ready", lambda: photo(6)),
    "GIF of 200 frames": ("image/gif", "ready", animation),
    "60 MP PNG with alpha, sideways": (
        "image/png",
        "ready",
        lambda: saved(picture(10_000, 6000).convert("RGBA"), exif=exif(6)),
    ),
    "60 MP WebP, sideways": (
        "image/webp",
        "ready",
        lambda: saved(picture(10_000, 6000), "WEBP", exif=exif(6), method=0),
    ),
    "99 MB of 1080p HDR": ("video/mp4", "ready", video),
    "the same, cut short": ("video/mp4", "rejected", lambda: video()[: 90 * MB]),
    "400 MP PNG": ("image/png", "rejected", lambda: saved(Image.new("1", (20_000, 20_000)))),
}


@pytest.mark.parametrize("name", UPLOADS)
def test_an_upload_fits_the_workers_time_and_memory(name, tmp_path):
    content_type, expected, make = UPLOADS[name]
    size = (source := tmp_path / "upload").write_bytes(make())
    assert size <= max_bytes(kind_of(content_type))

    ran = subprocess.check_output([sys.executable, "-c", CLEAN, source], text=True)

    outcome, seconds, peak_mb = ran.split()
    print(f"\n{name} ({size / MB:.1f} MB): {outcome}, {float(seconds):.2f} s, {peak_mb} MB")
    assert outcome == expected
    assert float(seconds) < (worker.timeout_seconds / 3 if outcome == "ready" else 0.5)
    assert int(peak_mb) < (worker.memory_mb * 0.75 if outcome == "ready" else 150)


def test_a_feed_full_of_media_stays_inside_its_cpu_budget(world, ada, ben, cleo, dev):
    fill_feeds(with_media=(ada, ben), plain=(cleo, dev))

    with measuring(world) as invocations:
        for reader in [ben, dev] * 50:
            world.wait(5)
            reader.get("/v1/feeds/home")

    full, plain = (median(each.cpu_ms for each in invocations[start::2]) for start in (0, 1))
    units = [each.read_units for each in invocations[-2:]]
    print(f"\n80 attachments: {full:.1f} ms; none: {plain:.1f} ms; read units: {units}")
    assert full < 15
