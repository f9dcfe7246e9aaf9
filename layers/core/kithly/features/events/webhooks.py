"""Webhooks, signed as in the Standard Webhooks specification."""

import hmac
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import cache
from typing import TypeVar

import urllib3

from kithly.features.events import outbound
from kithly.features.events.views import EventView
from kithly.model.queues import WEBHOOKS
from kithly.platform import clock
from kithly.platform.logs import logger
from kithly.platform.parallel import each
from kithly.platform.runtime.messages import Message
from kithly.platform.runtime.worker import Unfinished
from kithly.platform.secret_settings import WEBHOOK_SECRET
from kithly.settings import InvalidSetting, settings

M = TypeVar("M", bound=Message)

TIMEOUT_SECONDS = 15
_SECRET_PREFIX = "whsec_"
_MIN_KEY_BYTES = 24


def is_wanted(event_type: str) -> bool:
    patterns = settings().webhook_events if settings().webhook_url else ()
    return any(fnmatchcase(event_type, pattern) for pattern in patterns)


def signing_keys(secret: str | None) -> list[bytes]:
    """While a secret is being replaced, the setting holds both, with a comma between."""
    return [_key(each) for each in (secret or "").split(",")]


def _key(secret: str) -> bytes:
    """As every Standard Webhooks library reads it: base64, after an optional `whsec_`."""
    encoded = secret.removeprefix(_SECRET_PREFIX)
    try:
        key = b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
    except ValueError:
        key = b""
    if len(key) < _MIN_KEY_BYTES:
        raise InvalidSetting(
            f"{WEBHOOK_SECRET.variable}: should be in base64 and hold {_MIN_KEY_BYTES} bytes or"
            f" more, such as {_SECRET_PREFIX}$(openssl rand -base64 32)"
        )
    return key


def deliver(messages: Sequence[M], render: Callable[[M], EventView | None]) -> None:
    """Sends each that still has something to say. Only those that fail are tried again."""
    if not (url := settings().webhook_url):
        return
    keys = signing_keys(WEBHOOK_SECRET.value())
    events = outbound.prepare(messages, render)
    accepted = each(lambda event: _post(url, keys, event), events.values())
    if not all(accepted):
        raise Unfinished(
            message for message, done in zip(events, accepted, strict=True) if not done
        )


def _post(url: str, keys: Sequence[bytes], event: EventView) -> bool:
    body, sent_at = event.model_dump_json().encode(), str(clock.now() // clock.SECOND)
    signed = f"{event.id}.{sent_at}.".encode() + body
    signatures = (b64encode(hmac.digest(key, signed, "sha256")).decode() for key in keys)
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Kithly",
        "webhook-id": event.id,
        "webhook-timestamp": sent_at,
        "webhook-signature": " ".join(f"v1,{signature}" for signature in signatures),
    }
    try:
        answer = _connections().request(
            "POST", url, body=body, headers=headers, redirect=False, preload_content=False
        )
    except urllib3.exceptions.HTTPError as failure:
        # Not its text, which holds the URL, and so perhaps a credential.
        logger.warning("webhook failed", event_id=event.id, cause=type(failure).__name__)
        return False
    answer.close()  # Its body could be of any size, and arrive at any speed.
    if not (accepted := 200 <= answer.status < 300):
        logger.warning("webhook failed", event_id=event.id, status=answer.status)
    return accepted


@cache
def _connections() -> urllib3.PoolManager:
    timeout = urllib3.Timeout(total=TIMEOUT_SECONDS)
    return urllib3.PoolManager(maxsize=WEBHOOKS.batch_size, retries=False, timeout=timeout)
