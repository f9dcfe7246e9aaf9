"""Notification ids: the time of writing, a serial number, and a check on whose id it is."""

import hashlib
from itertools import count

from kithly.platform import clock, ids

_serials = count()


def new_id(recipient_id: str) -> str:
    """Ids that one container makes within a millisecond still sort in turn."""
    timed_id = f"{ids.time_prefix(clock.now())}{next(_serials) % 16**5:05x}"
    return _checked(timed_id, recipient_id)


def is_id_of(recipient_id: str, text: str) -> bool:
    timed_id = text[: ids.ID_LENGTH]
    return ids.is_id(timed_id) and text == _checked(timed_id, recipient_id)


def _checked(timed_id: str, recipient_id: str) -> str:
    return timed_id + hashlib.sha256((timed_id + recipient_id).encode()).hexdigest()[:8]
