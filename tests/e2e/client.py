"""A client of the deployed API that notes each call that succeeds, and waits for workers."""

import ssl
import time
from functools import cache, partialmethod

import httpx

from tests.e2e import config

PATIENCE_SECONDS = 60

succeeded = set()
"""The method and path of each call that was answered with a 2xx."""


@cache
def tls():
    return ssl.create_default_context(cafile=config.CERTIFICATE_AUTHORITY)


@cache
def browser():
    """For the links that the API hands out, and for replies that are not JSON."""
    return httpx.Client(verify=tls(), timeout=PATIENCE_SECONDS)


class Client:
    """Keywords are the query of a GET, and otherwise the body. Any status but a 2xx fails."""

    def __init__(self, url, token=None, acting_as=None):
        self.url, self.token, self.acting_as = url, token, acting_as

    def send(self, method, path, /, **fields):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers |= {"Kithly-User": self.acting_as} if self.acting_as else {}
        given = {"params" if method == "GET" else "json": fields or None}
        reply = browser().request(method, self.url + path, headers=headers, **given)
        if reply.is_success:
            succeeded.add((method, path))
        return reply

    def call(self, method, path, /, **fields):
        reply = self.send(method, path, **fields)
        assert reply.is_success, f"{method} {path} gave {reply.status_code}: {reply.text}"
        return reply.json() if reply.content else None

    get = partialmethod(call, "GET")
    post = partialmethod(call, "POST")
    put = partialmethod(call, "PUT")
    patch = partialmethod(call, "PATCH")
    delete = partialmethod(call, "DELETE")

    def status(self, path):
        return self.send("GET", path).status_code

    def items(self, path, **query):
        return self.get(path, **query)["items"]

    def ids(self, path, **query):
        return [item["id"] for item in self.items(path, **query)]

    def sees(self, id, path, **query):
        """Waits until the list has the item."""
        eventually(lambda: id in self.ids(path, **query), f"{id} in {path}")


class User(Client):
    def __init__(self, url, session):
        super().__init__(url, session["access_token"])
        self.refresh_token = session["refresh_token"]
        self.id, self.name = session["user"]["id"], session["user"]["username"]
        self.path = f"/v1/users/{self.id}"

    def publish(self, text="Hello", **fields):
        return self.post("/v1/posts", text=text, **fields)["id"]

    def befriend(self, other):
        self.put(f"{other.path}/friend")
        assert other.put(f"{self.path}/friend")["friend"]


def eventually(read, what):
    """The first true value that `read` returns."""
    deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.1
    while not (value := read()):
        assert time.monotonic() < deadline, f"Waited {PATIENCE_SECONDS} s for {what}"
        time.sleep(pause := min(pause * 1.5, 1))
    return value
