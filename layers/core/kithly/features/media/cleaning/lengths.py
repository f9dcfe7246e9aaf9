"""The length that a video's container says it has. FFmpeg forgives a file that ends too soon."""

from typing import BinaryIO

_MP4_BOXES_THAT_MATTER = (b"moov", b"moof", b"mdat")
_LONGEST_WEBM_HEADER = 1024


def of_mp4(file: BinaryIO) -> int:
    start = needed = 0
    end = file.seek(0, 2)
    while start + 8 <= end:
        file.seek(start)
        header = file.read(16)
        size = int.from_bytes(header[:4])
        if (size := int.from_bytes(header[8:]) if size == 1 else size) < 8:
            break  # The last box may leave its size out.
        if header[4:8] in _MP4_BOXES_THAT_MATTER:
            needed = start + size
        start += size
    return needed


def of_webm(file: BinaryIO) -> int:
    """0 for a live recording, which does not say."""
    file.seek(4)
    file.read(min(_webm_size(file), _LONGEST_WEBM_HEADER) + 4)  # And the segment's id.
    size = _webm_size(file)
    return size and size + file.tell()


def _webm_size(file: BinaryIO) -> int:
    first = int.from_bytes(file.read(1))
    length = 9 - first.bit_length()
    unknown = (1 << 7 * length) - 1
    size = int.from_bytes(bytes([first]) + file.read(length - 1)) & unknown
    return 0 if size == unknown else size
