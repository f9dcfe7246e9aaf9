"""The ids that earlier pages returned, so that an item whose rank falls is not shown twice."""

from base64 import b85decode, b85encode
from collections.abc import Iterable
from hashlib import blake2s

MAX_SERVED = 800
"""As many as fit in a cursor. Past it, the earliest are forgotten."""
_HASH_BYTES = 5


class Served:
    def __init__(self, hashes: Iterable[bytes] = ()) -> None:
        self._hashes = dict.fromkeys(list(hashes)[-MAX_SERVED:])

    @classmethod
    def from_text(cls, text: str | None) -> "Served":
        packed = b85decode(text or "")
        return cls(packed[at : at + _HASH_BYTES] for at in range(0, len(packed), _HASH_BYTES))

    def to_text(self) -> str:
        """For `Page.cursor_at`."""
        return b85encode(b"".join(self._hashes)).decode()

    def plus(self, served_ids: Iterable[str]) -> "Served":
        return Served([*self._hashes, *map(_hash, served_ids)])

    def __contains__(self, served_id: str) -> bool:
        return bool(self._hashes) and _hash(served_id) in self._hashes

    def __len__(self) -> int:
        return len(self._hashes)


def _hash(served_id: str) -> bytes:
    return blake2s(served_id.encode(), digest_size=_HASH_BYTES).digest()
