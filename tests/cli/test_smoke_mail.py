import pytest
from urllib3 import HTTPResponse

from kithly_cli.smoke import client
from kithly_local.calls import AwsError
from tests.harness.faults import intercepting, matching
from tests.infra.test_smoke import flows, smoke

URL = "http://127.0.0.1"


@pytest.fixture
def walk(world, monkeypatch):
    """Gives a function that runs `smoke` on the world, whose workers keep up."""

    def request(method, url, headers=None, json=None, **_):
        world.settle()
        reply = world.visitor.attempt(method, url.removeprefix(URL), json, headers=headers)
        return HTTPResponse(reply.text.encode(), reply.headers, reply.status)

    monkeypatch.setattr(client._http, "request", request)
    return lambda: smoke(URL, "--wait=0")


def test_mail_that_ses_accepts_passes(walk):
    assert flows(walk())["mail"] == "ok"


def test_mail_that_ses_rejects_fails(world, walk):
    def reject(*_):
        raise AwsError("MessageRejected", "Email address is not verified.")

    with intercepting(world, matching("SendEmail"), reject, times=100):
        result = walk()
    world.runtime.backlog.remove(world.runtime.backlog.dead_letters())

    assert (result.exit_code, flows(result).get("mail")) == (1, "FAILED")
    assert "KITHLY_EMAIL_FROM" in result.stdout


def test_a_deployment_without_mail_is_not_said_to_send_it(world, walk):
    world.configure(email_from=None)

    result = walk()

    assert "skipped mail: This deployment sends no mail" in result.stdout
    assert flows(result)["comment"] == "ok"
