from io import BytesIO

import av
import pytest
from PIL import Image

from tests.harness.media import SECRET, UPRIGHT, corners, fetch, filmed, upload


def played(world, media):
    """The served file and its frames, once it is seen to be whole and to hold no location."""
    assert media["status"] == "ready", media["reason"]
    content = fetch(world, media["url"])
    assert b"Secret" not in content
    with av.open(BytesIO(content)) as video:
        assert not any("location" in name.lower() for name in video.metadata)
        assert [stream.type for stream in video.streams] == ["video", "audio"]
        frames = [frame for frame in video.decode() if isinstance(frame, av.VideoFrame)]
    assert [frame.time - frames[0].time for frame in frames] == pytest.approx(
        [number / 10 for number in range(10)]
    )
    return content, frames


@pytest.mark.parametrize(
    ("content_type", "format", "codec", "served_as"),
    [
        ("video/mp4", "mp4", "libx264", "video/mp4"),
        ("video/quicktime", "mov", "libx265", "video/mp4"),
        ("video/webm", "webm", "libvpx-vp9", "video/webm"),
        ("video/webm;codecs=h264,opus", "matroska", "libx264", "video/mp4"),
    ],
)
def test_a_video_plays_unchanged_without_its_location(
    world, ada, content_type, format, codec, served_as
):
    original = filmed(format, codec)
    assert SECRET.encode() in original

    media = upload(ada, original, content_type)

    _, frames = played(world, media)
    before = av.open(BytesIO(original)).decode(video=0)
    assert [frame.to_image() for frame in frames] == [frame.to_image() for frame in before]
    assert (media["kind"], media["width"], media["height"]) == ("video", 96, 64)
    start = world.browser.get(media["url"], headers={"Range": "bytes=0-9"})
    assert (start.status_code, start.headers["Content-Type"]) == (206, served_as)


@pytest.mark.parametrize("rotation", [90, 180, -90])
def test_a_video_filmed_sideways_plays_upright_and_has_an_upright_poster(world, ada, rotation):
    media = upload(ada, filmed("mov", "libx265", rotation=rotation), "video/quicktime")

    content, (first, *_) = played(world, media)
    assert corners(first.to_image().rotate(first.rotation, expand=True)) == UPRIGHT
    assert content.index(b"hvc1") < content.index(b"mdat"), "it starts before it has all loaded"
    poster = Image.open(BytesIO(fetch(world, media["thumbnail_url"])))
    assert corners(poster) == UPRIGHT
    assert poster.size == (media["width"], media["height"]) == (96, 64)


@pytest.mark.parametrize(("codec", "header"), [("libx264", b"\x06"), ("libx265", b"\x4e\x01")])
def test_a_position_written_among_the_frames_is_dropped(world, ada, codec, header):
    def with_position(packet):
        note = b"camera-maker-id!" + SECRET.encode()
        unit = b"\0\0\0\1" + header + bytes([5, len(note)]) + note + b"\x80"
        edited = av.Packet(unit + bytes(packet))
        for name in ("stream", "pts", "dts", "duration", "time_base", "is_keyframe"):
            setattr(edited, name, getattr(packet, name))
        return edited

    original = filmed("mp4", codec, edit=with_position)
    assert original.count(SECRET.encode()) > 10

    played(world, upload(ada, original, "video/mp4"))


@pytest.mark.parametrize(
    ("format", "codec", "options"),
    [
        ("mp4", "libx264", None),
        ("mp4", "libx264", {"movflags": "frag_keyframe+empty_moov"}),
        ("webm", "libvpx", None),
    ],
)
def test_a_video_that_is_cut_short_is_rejected(ada, format, codec, options):
    whole = filmed(format, codec, options=options)

    for length in (12, len(whole) // 2, len(whole) - 200):
        media = upload(ada, whole[:length], f"video/{format}")

        assert (media["status"], media["reason"]) == (
            "rejected",
            "The file is damaged or cut short.",
        )


def test_an_hdr_video_keeps_its_colours_and_has_a_poster_for_ordinary_screens(world, ada):
    hlg = {"color_primaries": 9, "color_trc": 18}
    white_in_hlg = Image.new("RGB", (96, 64), (191, 191, 191))

    media = upload(ada, filmed(still=white_in_hlg, **hlg), "video/mp4")

    _, (first, *_) = played(world, media)
    assert {name: getattr(first, name) for name in hlg} == hlg
    assert min(Image.open(BytesIO(fetch(world, media["thumbnail_url"]))).getpixel((0, 0))) > 235


@pytest.mark.parametrize(
    ("primaries", "transfer", "levels"),
    [(9, 18, (83, 90, 97)), (1, 18, (83, 90, 97)), (9, 16, (65, 75, 90))],
    ids=["HLG", "HLG in BT.709", "PQ"],
)
def test_an_hdr_videos_poster_keeps_its_highlights_apart(world, ada, primaries, transfer, levels):
    bands = Image.new("L", (3, 1))
    bands.putdata([round(2.55 * level) for level in levels])
    still = bands.resize((96, 64), Image.Resampling.NEAREST).convert("RGB")

    film = filmed(still=still, color_primaries=primaries, color_trc=transfer)
    poster = Image.open(BytesIO(fetch(world, upload(ada, film, "video/mp4")["thumbnail_url"])))

    dim, bright, brightest = (poster.convert("L").getpixel((x, 32)) for x in (16, 48, 80))
    assert 235 < dim <= bright - 3 <= brightest - 6


def test_a_recording_that_repeats_a_timestamp_keeps_every_frame(world, ada):
    def stutter(packet):
        if packet.pts == 5:
            packet.pts = packet.dts = 4
        return packet

    media = upload(ada, filmed("matroska", edit=stutter, max_b_frames=0), "video/webm")

    assert media["status"] == "ready"
    assert len(list(av.open(BytesIO(fetch(world, media["url"]))).decode(video=0))) == 10


def test_a_live_recording_which_gives_no_length_is_taken(world, ada):
    played(world, upload(ada, filmed("webm", "libvpx", options={"live": "1"}), "video/webm"))


def test_a_codec_that_clients_cannot_play_is_named(ada):
    media = upload(ada, filmed("mov", "mpeg2video"), "video/quicktime")

    assert media["reason"] == "The video codec, mpeg2video, is not supported."
