"""What the `kithly` fixture gives a test. It speaks only HTTP."""

import http.client
import json
import secrets
from contextlib import closing
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlsplit


class KithlyError(Exception):
    """The backend refused one of the fixture's calls."""


@dataclass(frozen=True)
class User:
    id: str
    token: str

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}


class Backend:
    def __init__(self, url: str) -> None:
        self.url = url
        self.service_key = secrets.token_hex(16)

    def user(self, name: str, **fields: object) -> User:
        """Signs in the user whose username and external id are `name`, creating them if need be."""
        path = f"/v1/users/ext:{quote(name, safe='')}"
        user_id = self._call("PUT", path, {"username": name, **fields})["id"]
        return User(user_id, self._call("POST", f"/v1/users/{user_id}/tokens")["access_token"])

    def settle(self) -> None:
        """Waits until feeds, counts, notifications and mail show every write so far."""
        self._call("POST", "/_test/settle")

    def outbox(self) -> dict[str, list[dict[str, Any]]]:
        return self._call("GET", "/_test/outbox")

    def reset(self, **settings: object) -> None:
        """Empties the backend, and starts it again with these settings."""
        key = str(settings.get("service_key") or self.service_key)
        self._call("POST", "/_test/reset", {"settings": {**settings, "service_key": key}})
        self.service_key = key

    def _call(self, method: str, path: str, body: object = None) -> Any:
        # Not urllib3, which the app's own tests may have mocked, nor urllib, which obeys proxies.
        headers = {
            "Authorization": f"Bearer {self.service_key}",
            "Content-Type": "application/json",
        }
        address = urlsplit(self.url).netloc
        with closing(http.client.HTTPConnection(address, timeout=120)) as connection:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = connection.getresponse()
            text = response.read().decode()
        if response.status >= 400:
            raise KithlyError(f"{method} {path} answered {response.status}: {text}")
        return json.loads(text) if text else None
