"""Items that the middleware keeps."""

from typing import Self

from pynamodb.attributes import UnicodeAttribute

from kithly.store import Item, Key
from kithly.store.attributes import Integer, count, flag, string_set


class Gate(Item):
    """A caller's standing, beside their request counts: one attribute per limit and minute."""

    PARTITION, KIND, FACT = "GATE", "GATE", True

    epoch = count()
    """Tokens from an earlier epoch have ended."""
    epoch_began_at = Integer(default=0)
    """OIDC tokens issued before this have ended."""
    ended_sessions = string_set()
    """`<when its last access token expires>:<session id>`"""
    barred = flag()
    admin = flag()

    @classmethod
    def key(cls, caller: str) -> Key[Self]:
        return cls.at(caller)


class Revocation(Item):
    """Says on the stream that a session has ended. The gate is too busy an item to be routed."""

    PARTITION, KIND = "GATE", "REVOKED"

    @classmethod
    def key(cls, user_id: str, session_id: str) -> Key[Self]:
        return cls.at(user_id, session_id)


class IdempotencyClaim(Item):
    """What an `Idempotency-Key` created. It holds no text, so deleting a post leaves none here."""

    PARTITION, KIND = "RETRIES", "RETRY"

    fingerprint = UnicodeAttribute()
    created_id = UnicodeAttribute()

    @classmethod
    def key(cls, user_id: str, key_digest: str) -> Key[Self]:
        return cls.at(user_id, key_digest)
