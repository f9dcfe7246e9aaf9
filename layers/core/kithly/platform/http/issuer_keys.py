"""An OIDC issuer's public keys, found by discovery and kept in each container."""

import threading
from functools import cache
from typing import Any

import jwt
import urllib3
from pydantic import BaseModel

from kithly.platform import clock
from kithly.platform.http import problems
from kithly.platform.logs import logger
from kithly.settings import Url

_FRESH_FOR = 10 * clock.MINUTE
_USABLE_FOR = clock.DAY
"""While the issuer is down, its users go on with the keys that it last gave."""
_PAUSE_SECONDS = 10
"""The pause after a fetch that found no key, so that made-up key ids cannot flood the issuer."""
_MAX_BYTES = 1024 * 1024
_TIMEOUT = urllib3.Timeout(total=2)


class _Discovery(BaseModel):
    issuer: str
    jwks_uri: Url


class _KeySet(BaseModel):
    keys: list[dict[str, Any]]


class IssuerKeys:
    def __init__(self, issuer: str) -> None:
        self._issuer = issuer
        self._keys: list[jwt.PyJWK] = []
        self._fetched_at = 0
        self._paused_until = 0
        self._reachable = True
        self._fetching = threading.Lock()

    def find(self, key_id: str | None) -> jwt.PyJWK | None:
        """None if the issuer has no such key. Raises 503 if its keys cannot be fetched."""
        with self._fetching:
            if not self._known(key_id, _FRESH_FOR) and clock.now() >= self._paused_until:
                self._refresh()
                if not self._known(key_id, _FRESH_FOR):
                    self._paused_until = clock.now() + _PAUSE_SECONDS * clock.SECOND
            key = self._known(key_id, _USABLE_FOR)
            if key or self._reachable:
                return key
        detail = "The identity provider's keys could not be fetched. Try again."
        headers = {"Retry-After": str(_PAUSE_SECONDS)}
        raise problems.Problem(503, "issuer_unavailable", detail, headers=headers)

    def _known(self, key_id: str | None, max_age: int) -> jwt.PyJWK | None:
        if clock.now() - self._fetched_at > max_age:
            return None
        if key_id is None and len(self._keys) == 1:
            return self._keys[0]
        return next((key for key in self._keys if key.key_id == key_id), None)

    def _refresh(self) -> None:
        try:
            self._keys, self._fetched_at, self._reachable = self._fetch(), clock.now(), True
        except (urllib3.exceptions.HTTPError, jwt.PyJWTError, ValueError) as failure:
            logger.error("cannot fetch the OIDC issuer's keys", cause=str(failure))
            self._reachable = False

    def _fetch(self) -> list[jwt.PyJWK]:
        discovery_url = self._issuer.removesuffix("/") + "/.well-known/openid-configuration"
        discovery = _Discovery.model_validate_json(_download(discovery_url))
        if discovery.issuer != self._issuer:
            raise ValueError(f"it calls itself {discovery.issuer}, not {self._issuer}")
        published = _KeySet.model_validate_json(_download(discovery.jwks_uri)).keys
        return jwt.PyJWKSet([key for key in published if key.get("use", "sig") == "sig"]).keys


keys_of = cache(IssuerKeys)


def _download(url: str) -> bytes:
    with urllib3.request(
        "GET", url, timeout=_TIMEOUT, retries=False, redirect=False, preload_content=False
    ) as response:
        if response.status != 200:
            raise ValueError(f"{url} answered {response.status}")
        return response.read(_MAX_BYTES)
