"""Video. Its picture and sound are copied, not encoded again, into a file that has nothing else."""

import struct
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer
from av.stream import Disposition
from PIL import Image

from kithly.features.media.cleaning import lengths, sei
from kithly.features.media.cleaning.result import CUT_SHORT, Cleaned, Rejected, require_few_pixels
from kithly.features.media.cleaning.thumbnails import thumbnail
from kithly.features.media.formats import MAX_PIXELS

_POSTER_SIDE = 1280
_MAX_PACKETS = 1_000_000
_CODECS = {
    "mp4": {"h264", "hevc", "av1", "vp9", "mpeg4", "aac", "mp3", "opus", "ac3", "eac3", "alac"}
    | {"flac", "pcm_s16le", "pcm_s16be", "pcm_s24le", "pcm_s24be"},
    "webm": {"vp8", "vp9", "av1", "opus", "vorbis"},
}
_TURNS: dict[tuple[int, ...], Image.Transpose] = {
    (-1, 0, 0, 1): Image.Transpose.FLIP_LEFT_RIGHT,
    (-1, 0, 0, -1): Image.Transpose.ROTATE_180,
    (1, 0, 0, -1): Image.Transpose.FLIP_TOP_BOTTOM,
    (0, 1, 1, 0): Image.Transpose.TRANSPOSE,
    (0, 1, -1, 0): Image.Transpose.ROTATE_270,
    (0, -1, -1, 0): Image.Transpose.TRANSVERSE,
    (0, -1, 1, 0): Image.Transpose.ROTATE_90,
}
"""By the signs of the display matrix, which players apply and the copy keeps."""


def clean(source: Path, target: Path, container: str) -> Cleaned:
    size = source.stat().st_size
    with source.open("rb") as file:
        if (lengths.of_mp4 if container == "mp4" else lengths.of_webm)(file) > size:
            raise Rejected(CUT_SHORT)
    try:
        with _open(source, container) as video:
            streams = _streams_to_keep(video)
            # Browsers record H.264 into files that they call WebM.
            extension = container if _codec(streams[0]) in _CODECS[container] else "mp4"
            _copy(video, _require_known(streams, extension), target, extension, size)
        with _open(target, extension) as video:
            return _described(video, extension)
    except (av.FFmpegError, ValueError):
        raise Rejected(CUT_SHORT) from None


def _open(path: Path, container: str) -> InputContainer:
    return av.open(path, "r", format=container, options={"max_pixels": str(MAX_PIXELS)})


def _codec(stream: Any) -> str:
    return stream.codec_context.codec.canonical_name if stream.codec_context else "unknown"


def _streams_to_keep(video: InputContainer) -> list[Any]:
    """The picture, then the sound. Cameras log their position in the other kinds of track."""
    for picture in video.streams.video:
        if not picture.disposition & Disposition.attached_pic:
            return [picture, *video.streams.audio]
    raise Rejected("The file has no picture.")


def _require_known(streams: list[Any], extension: str) -> list[Any]:
    """Phones add spatial sound that little can play, so one ordinary sound track is enough."""
    picture, *sounds = streams
    known = [each for each in sounds if _codec(each) in _CODECS[extension]]
    for stream in (picture, *(known or sounds)):
        if _codec(stream) not in _CODECS[extension]:
            raise Rejected(f"The {stream.type} codec, {_codec(stream)}, is not supported.")
    require_few_pixels(picture.codec_context.width * picture.codec_context.height)
    return [picture, *known]


def _copy(
    video: InputContainer, streams: list[Any], target: Path, extension: str, size: int
) -> None:
    # "unofficial" lets the muxer write the boxes that describe Dolby Vision and 360-degree video.
    options = {"movflags": "+faststart", "strict": "unofficial"} if extension == "mp4" else {}
    picture, codec = streams[0], _codec(streams[0])
    room = 2 * size  # An edit list can name the same bytes again, and so without end.
    decoded_at: dict[int, int] = {}
    with av.open(target, "w", format=extension, container_options=options) as output:
        copies = {
            each.index: output.add_stream_from_template(each, opaque=True) for each in streams
        }
        if codec == "hevc":
            copies[picture.index].codec_context.codec_tag = "hvc1"  # Apple plays no other.
        for number, packet in enumerate(each for each in video.demux(streams) if each.size):
            if packet.is_corrupt or (room := room - packet.size) < 0:
                raise Rejected(CUT_SHORT)
            if number == _MAX_PACKETS:
                raise Rejected(
                    f"The video has more than {_MAX_PACKETS} frames of picture and sound."
                )
            copy = copies[packet.stream_index]
            _keep_in_order(packet, decoded_at)
            if codec in ("h264", "hevc") and packet.stream_index == picture.index:
                packet = sei.without_user_data(
                    packet, codec, picture.codec_context.extradata or b""
                )
            packet.stream = copy
            output.mux(packet)


def _keep_in_order(packet: Any, decoded_at: dict[int, int]) -> None:
    """Recorders under load repeat a timestamp, which players forgive and the muxer does not."""
    if packet.dts is not None:
        earliest = decoded_at.get(packet.stream_index, packet.dts - 1) + 1
        decoded_at[packet.stream_index] = packet.dts = max(packet.dts, earliest)
        packet.pts = packet.dts if packet.pts is None else max(packet.pts, packet.dts)


def _described(video: InputContainer, extension: str) -> Cleaned:
    if not video.streams.video or (frame := next(video.decode(video=0), None)) is None:
        raise Rejected(CUT_SHORT)
    stream = video.streams.video[0]
    width, height = round(frame.width * float(stream.sample_aspect_ratio or 1)) or 1, frame.height
    scale = min(1, _POSTER_SIDE / max(width, height))
    small = frame.to_image(width=round(width * scale) or 1, height=round(height * scale) or 1)
    signs = _signs(stream.codec_context.coded_side_data.get("display_matrix"))
    poster = thumbnail(
        small, _POSTER_SIDE, _TURNS.get(signs), (frame.color_primaries, frame.color_trc)
    )
    is_sideways = signs in _TURNS and signs[0] == 0
    return Cleaned(extension, *((height, width) if is_sideways else (width, height)), poster)


def _signs(matrix: bytes | None) -> tuple[int, ...]:
    values = struct.unpack_from("2i4x2i", matrix) if matrix else ()
    return tuple((value > 0) - (value < 0) for value in values)
