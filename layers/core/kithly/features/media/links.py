"""Signed links to served files, which the CDN checks.

Public media is signed too, since its post can be removed or its author turn private: once the API
stops handing a link out, the file is beyond reach within the hour.
"""

import hmac

from kithly.platform import aws, clock
from kithly.platform.runtime.access import CDN, LINK_SECRET
from kithly.settings import resource

_STEP = 30 * 60
"""Seconds. A link stays the same for one step, so that clients can cache it, and lasts one more."""
CACHE_CONTROL = f"private, max-age={_STEP}"


def link(user_id: str, file: str) -> str:
    path = f"/{user_id}/{file}"
    expires = str((clock.now() // clock.SECOND // _STEP + 2) * _STEP)
    return f"{resource(CDN)}{path}?expires={expires}&signature={signature(path, expires)}"


def signature(path: str, expires: str) -> str:
    key = aws.secret(LINK_SECRET).encode()
    return hmac.digest(key, f"{path}?{expires}".encode(), "sha256")[:16].hex()
