"""A small client of the API, which waits out rate limits and workers."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import urllib3

T = TypeVar("T")

_ATTEMPTS = 3
_LONGEST_PAUSE = 60
# No redirect is followed, so a token goes only to the address that was given.
_http = urllib3.PoolManager(retries=False, timeout=urllib3.Timeout(connect=5, read=30))


class Broken(Exception):
    """The deployment did not do what the API promises."""

    def __init__(self, what: str, code: str = "") -> None:
        super().__init__(what)
        self.code = code


class Skipped(Exception):
    """The step does not apply to this deployment."""


@dataclass(frozen=True)
class Caller:
    url: str
    wait_seconds: float
    """Seconds to wait for workers."""
    token: str | None = None

    def using(self, token: str) -> "Caller":
        return replace(self, token=token)

    def call(self, method: str, path: str, **body: Any) -> Any:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        for attempts_left in reversed(range(_ATTEMPTS)):
            reply = send(method, self.url + path, headers=headers, json=body or None)
            pause = reply.headers.get("Retry-After", "")
            if not (attempts_left and pause.isdecimal()):
                break
            time.sleep(min(int(pause), _LONGEST_PAUSE))
        if reply.status == 204:
            return None
        try:
            answer = reply.json()
        except ValueError:
            raise Broken(f"{method} {path} gave {reply.status}, and no JSON") from None
        if reply.status >= 300:
            problem: Mapping[str, str] = answer if isinstance(answer, dict) else {}
            detail = problem.get("detail") or problem.get("message", "")
            raise Broken(f"{method} {path} gave {reply.status}: {detail}", problem.get("code", ""))
        return answer

    def wait_for(self, what: str, path: str, arrived: Callable[[Any], T]) -> T:
        """Reads `path` less and less often, so as to stay inside the rate limit."""
        deadline, pause = time.monotonic() + self.wait_seconds, 0.1
        while not (found := arrived(self.call("GET", path))):
            if time.monotonic() > deadline:
                raise Broken(f"{what} did not arrive within {self.wait_seconds:g} s")
            time.sleep(pause := min(pause * 2, 3))
        return found


def send(method: str, url: str, **options: Any) -> urllib3.BaseHTTPResponse:
    try:
        return _http.request(method, url, **options)
    except urllib3.exceptions.HTTPError as error:
        reason = error.__cause__ or type(error).__name__
        raise Broken(f"cannot reach {url.partition('?')[0]}: {reason}") from None
