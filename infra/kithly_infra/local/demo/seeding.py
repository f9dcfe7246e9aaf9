"""Seeds the demo. Its accounts have no password: `kithly token @name` acts as one."""

import json
from typing import Any

from kithly import store
from kithly.accounts import profiles, sessions
from kithly_infra.local.demo import content
from kithly_infra.local.gateway import HttpRequest
from kithly_infra.local.runtime import Runtime

_EXTERNAL_ID = "kithly-demo-{}"
READER = "ext:" + _EXTERNAL_ID.format("demo")
"""By external id, so that a real account called `demo` is never taken for it."""


class Actor:
    def __init__(self, runtime: Runtime, username: str) -> None:
        name, bio = content.ACCOUNTS[username]
        profile = profiles.new_profile(
            username, display_name=name, bio=bio, external_id=_EXTERNAL_ID.format(username)
        )
        store.commit(*profiles.creation(profile))
        self._runtime = runtime
        self._headers = {"Authorization": f"Bearer {sessions.access_token(profile.id)}"}

    def call(self, method: str, path: str, **body: Any) -> Any:
        request = HttpRequest(method, path, self._headers, json.dumps(body).encode())
        answer = self._runtime.request(request)
        if answer["statusCode"] >= 400:
            raise RuntimeError(f"The demo's {method} {path} failed: {answer['body']}")
        return json.loads(answer.get("body", "null"))


def seed(runtime: Runtime) -> None:
    actors = {username: Actor(runtime, username) for username in content.ACCOUNTS}
    for follower, followed in content.FOLLOWS.items():
        for username in followed.split():
            actors[follower].call("PUT", f"/v1/users/@{username}/follow")
    for author, text in content.POSTS:
        actors[author].call("POST", "/v1/posts", text=text)
    runtime.pump.drain()
