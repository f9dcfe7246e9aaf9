"""Dash cameras and camcorders write their position among H.264 and HEVC frames, as SEI units."""

from typing import Any

import av

_USER_DATA = 5


def without_user_data(packet: Any, codec: str, configuration: bytes) -> Any:
    """`configuration` is the track's, which says how wide each unit's length is."""
    at = 4 if codec == "h264" else 21
    width = 1 + (int.from_bytes(configuration[at : at + 1]) & 3)
    data, start, kept = bytes(packet), 0, []
    while start < len(data):
        end = start + width + int.from_bytes(data[start : start + width])
        if not _is_user_data(data[start + width : start + width + 3], codec):
            kept.append(data[start:end])
        start = end
    if sum(map(len, kept)) == len(data):
        return packet
    copy = av.Packet(b"".join(kept))
    for name in ("pts", "dts", "duration", "time_base", "is_keyframe"):
        setattr(copy, name, getattr(packet, name))
    return copy


def _is_user_data(unit: bytes, codec: str) -> bool:
    if len(unit) < 3:
        return False
    if codec == "h264":
        return unit[0] & 31 == 6 and unit[1] == _USER_DATA
    return unit[0] >> 1 in (39, 40) and unit[2] == _USER_DATA
