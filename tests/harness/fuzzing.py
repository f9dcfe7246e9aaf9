"""Schemathesis, run against a `kithly serve` of its own."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager

import httpx

from kithly_local.testkit.configuration import UNLIMITED
from tests.harness.processes import serving

_SERVICE_KEY = "a-service-key-for-fuzzing"
_CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
_END_THE_CALLERS_TOKEN = ["DELETE /v1/sessions/current", "DELETE /v1/me"]
_FOR_THE_SERVICE = ["PUT /v1/users/{user}", "POST /v1/users/{user}/tokens"]
_DESTRUCTIVE = {
    "DELETE /v1/posts/{id}": ("path.id", "spare_posts"),
    "DELETE /v1/communities/{name}": ("path.name", "spare_communities"),
    "DELETE /v1/users/{user}": ("path.user", "spare_users"),
    "PATCH /v1/users/{user}": ("path.user", "spare_users"),
    "PUT /v1/users/{user}/block": ("path.user", "spare_users"),
}
"""These get things of their own, so that the other operations still find theirs."""
_NAMES = {
    **dict.fromkeys(["path.id", "body.parent_id", "body.quote_id", "body.post_id"], "posts"),
    **dict.fromkeys(["path.user", "body.user_id"], "users"),
    **dict.fromkeys(["path.name", "query.community", "body.community"], "communities"),
}


@contextmanager
def served(folder):
    """Gives a client that holds the service key."""
    settings = {"service_key": _SERVICE_KEY, "email_from": "hello@example.com", **UNLIMITED}
    with (
        serving(folder, "--empty", **settings) as server,
        httpx.Client(
            base_url=server.url, headers=_bearer(_SERVICE_KEY), trust_env=False, timeout=60
        ) as service,
    ):
        yield service


def new_user(service, name):
    """The headers of their requests."""
    service.put(f"/v1/users/ext:{name}", json={"username": name}).raise_for_status()
    return _bearer(service.post(f"/v1/users/ext:{name}/tokens").json()["access_token"])


def fuzz(service, folder, *options):
    """Returns the report, having seen every operation tried and no check fail."""
    config = folder / "schemathesis.toml"
    config.write_text(_config(service))
    command = [sys.executable, "-m", "schemathesis.cli", f"--config-file={config}", "run"]
    command += [str(service.base_url.join("/openapi.json")), f"--checks={_CHECKS}", *options]
    command += ["--max-redirects=0", "--generation-database=none", "--suppress-health-check=all"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    paths = service.get("/openapi.json").json()["paths"]
    assert int(re.search(r"Tested: (\d+)", run.stdout)[1]) == sum(map(len, paths.values()))
    return run.stdout


def _bearer(token):
    return {"Authorization": f"Bearer {token}"}


def _config(service):
    """The caller is an admin, and most of the names that it tries are of things that exist."""
    caller = new_user(service, "caller")
    service.patch("/v1/users/@caller", json={"role": "admin"}).raise_for_status()
    lines = [f"headers = {_table(caller)}", "[parameters]"]
    lines += [f'"{parameter}" = {_mostly(kind)}' for parameter, kind in _NAMES.items()]
    for kind, values in _things(service, caller).items():
        lines += [f"[dictionaries.{kind}]", f"values = {json.dumps(values)}"]
    for kind in ("reports", "media", "exports"):
        lines += ["[[operations]]", f'include-path = "/v1/{kind}/{{id}}"']
        lines += [f'parameters = {{"path.id" = {_mostly(kind)}}}']
    for operation, (parameter, kind) in _DESTRUCTIVE.items():
        lines += ["[[operations]]", f'include-name = "{operation}"']
        lines += [f'parameters = {{"{parameter}" = {_mostly(kind)}}}']
    callers = dict.fromkeys(_FOR_THE_SERVICE, _bearer(_SERVICE_KEY))
    for number, operation in enumerate(_END_THE_CALLERS_TOKEN):
        callers[operation] = new_user(service, f"leaver_{number}")
    for operation, headers in callers.items():
        lines += ["[[operations]]", f'include-name = "{operation}"', f"headers = {_table(headers)}"]
    return "\n".join(lines)


def _things(service, caller):
    def create(path, who=caller, **body):
        return service.post(path, json=body, headers=who).raise_for_status().json()["id"]

    users, communities = ["grace", "ben", "spare"], ["garden", "spare"]
    grace, *_ = (new_user(service, name) for name in users)
    for name in communities:
        create("/v1/communities", name=name)
    theirs = create("/v1/posts", grace, text="Hello, #world")
    root = create("/v1/posts", community=communities[0], title="A title", quote_id=theirs)
    return {
        "users": ["ext:grace", "ext:ben"],
        "spare_users": ["ext:spare"],
        "communities": ["garden"],
        "spare_communities": ["spare"],
        "spare_posts": [create("/v1/posts", text="Spare")],
        "posts": [theirs, root, create("/v1/posts", grace, text="Hello, @caller", parent_id=root)],
        "reports": [create("/v1/reports", post_id=theirs, reason="Spam")],
        "media": [create("/v1/media", content_type="image/png", size=1)],
        "exports": [create("/v1/users/@caller/exports")],
    }


def _mostly(kind):
    return _table({"dictionary": kind, "probability": 0.8})


def _table(values):
    return "{" + ", ".join(f"{name} = {json.dumps(each)}" for name, each in values.items()) + "}"
