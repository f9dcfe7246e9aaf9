"""What a walk of a ranked list has served. Without it, an item that sinks comes round again."""

from base64 import b85decode, b85encode
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2s

MAX_SERVED = 800
"""As many as fit in a cursor."""

_HASH_BYTES = 5


@dataclass(frozen=True)
class Served:
    _hashes: frozenset[bytes] = frozenset()

    @classmethod
    def from_text(cls, text: str | None) -> "Served":
        packed = b85decode(text or "")
        starts = range(0, len(packed), _HASH_BYTES)
        return cls(frozenset(packed[start : start + _HASH_BYTES] for start in starts))

    def to_text(self) -> str:
        """For `Page.cursor_at`."""
        return b85encode(b"".join(sorted(self._hashes))).decode()

    def plus(self, served_ids: Iterable[str]) -> "Served":
        return Served(self._hashes.union(map(_hash, served_ids)))

    def __contains__(self, served_id: str) -> bool:
        return _hash(served_id) in self._hashes

    def __len__(self) -> int:
        return len(self._hashes)


def _hash(served_id: str) -> bytes:
    return blake2s(served_id.encode(), digest_size=_HASH_BYTES).digest()
