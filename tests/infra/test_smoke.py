import re
import socket

import httpx
import pytest
from typer.testing import CliRunner

from kithly.settings import PREFIX
from kithly_cli.main import app
from tests.harness.processes import serving

pytestmark = pytest.mark.xdist_group("smoke")

SERVICE_KEY = "a-service-key-for-this-test"


def smoke(url, *options, **environment):
    variables = {PREFIX + name.upper(): value for name, value in environment.items()}
    return CliRunner().invoke(app, ["smoke", url, *options], env=variables)


def flows(result):
    """Each step's outcome, but for those of the clean-up."""
    lines = re.findall(r"^(ok|FAILED) +([^:(\n]+)", result.stdout, re.MULTILINE)
    return {step.strip(): outcome for outcome, step in lines if "@" not in step}


@pytest.fixture(scope="module")
def walked(tmp_path_factory):
    """A server with default settings, and the result of a smoke test on it."""
    with serving(tmp_path_factory.mktemp("smoke") / "data", "--empty") as server:
        yield server, smoke(server.url + "/")


def test_the_main_flows_pass_within_the_default_rate_limits(walked):
    server, result = walked

    assert set(flows(result).values()) == {"ok"}, result.stdout
    assert list(flows(result))[-1] == "delete the post"
    assert httpx.get(f"{server.url}/v1/communities").json()["items"] == []


def test_it_leaves_no_account_behind(walked):
    server, result = walked
    names = re.findall(r"delete (@smoke_\w+)", result.stdout)

    assert result.exit_code == 0, result.stdout
    assert [httpx.get(f"{server.url}/v1/users/{name}").status_code for name in names] == [404, 404]


def test_where_sign_up_is_closed_it_needs_the_service_key(tmp_path):
    with serving(tmp_path / "data", "--empty", sign_up="closed", service_key=SERVICE_KEY) as server:
        without, given = smoke(server.url), smoke(server.url, service_key=SERVICE_KEY)

    assert without.exit_code == 1
    assert "set KITHLY_SERVICE_KEY" in without.stdout
    assert set(flows(given).values()) == {"ok"}, given.stdout


def test_stalled_workers_fail_it_and_it_still_cleans_up(world, monkeypatch):
    from urllib3 import HTTPResponse

    from kithly_cli.smoke import client

    asked = []

    def send(method, url, headers, json):
        asked.append(f"{method} {(path := url.removeprefix('http://127.0.0.1'))}")
        reply = world.visitor.attempt(method, path, json, headers=headers)
        return HTTPResponse(reply.text.encode(), reply.headers, reply.status)

    monkeypatch.setattr(client, "send", send)
    result = smoke("http://127.0.0.1", "--wait=0")

    assert result.exit_code == 1
    assert flows(result) == {"health": "ok", "accounts": "ok", "follow": "FAILED"}
    assert "the follower did not arrive" in result.stdout
    assert asked[-2:] == ["DELETE /v1/me"] * 2


def test_a_server_that_is_down_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        result = smoke(url)

    assert result.exit_code == 1
    assert f"FAILED  health: cannot reach {url}" in result.stdout


def test_an_address_with_no_scheme_is_refused():
    assert "should be an https:// address" in str(smoke("127.0.0.1").exception)
