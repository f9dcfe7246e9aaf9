"""The store's calls over a real connection, against what botocore's own client does."""

import json
import threading
from contextlib import ExitStack
from dataclasses import replace
from functools import cache

import botocore.loaders
import botocore.session
import pytest
from botocore.auth import SigV4Auth
from botocore.exceptions import ClientError, HTTPClientError
from urllib3 import Timeout

from kithly.aws import clients, direct, secrets
from tests.harness.stand_in import standing_in

PUT = {"TableName": "table", "Item": {"pk": {"S": "é\U0010ffff"}, "ids": {"B": b"\xff\x00"}}}
MODELS = botocore.loaders.create_loader()


def new_session():
    session = botocore.session.get_session()
    session.register_component("data_loader", MODELS)
    return session


@pytest.fixture(params=["found by botocore", "named by the stack"])
def connect(request, monkeypatch, tmp_path):
    """Gives a service that calls a stand-in, through a session that has no local hook."""

    def connect(answer, read_seconds=5, service=direct.DYNAMODB, **options):
        for name, value in stack.enter_context(standing_in(answer, tmp_path, **options)).items():
            monkeypatch.setenv(name, value)
        if request.param == "found by botocore":
            for each in direct.SERVICES:
                monkeypatch.delenv(each.url_variable)
        monkeypatch.setattr(clients, "session", cache(new_session))
        monkeypatch.setattr(clients, "client", cache(clients.client.__wrapped__))
        return replace(service, timeout=Timeout(connect=5, read=read_seconds))

    with ExitStack() as stack:
        yield connect


def test_it_sends_what_a_client_sends_and_signs_it(connect):
    requests = []
    service = connect(lambda request: requests.append(request) or (200, b'{"Count": 1}'))

    assert service.call("PutItem", PUT) == {"Count": 1}
    clients.client("dynamodb").put_item(**PUT)

    ours, theirs = requests
    assert (ours.url, json.loads(ours.data)) == (theirs.url, json.loads(theirs.data))
    for name in ("Host", "Content-Type", "X-Amz-Target", "X-Amz-Security-Token"):
        assert ours.headers[name] == theirs.headers[name]
    claimed = ours.headers["Authorization"]
    assert claimed.split(",")[1] == theirs.headers["Authorization"].split(",")[1]
    assert "/eu-west-1/dynamodb/aws4_request" in claimed
    for name in set(ours.headers) - {"Host", "Content-Type"}:
        if not name.startswith("X-Amz"):
            del ours.headers[name]
    ours.context["timestamp"] = ours.headers["X-Amz-Date"]
    signer = SigV4Auth(clients.session().get_credentials(), "dynamodb", "eu-west-1")
    text = signer.string_to_sign(ours, signer.canonical_request(ours))
    assert claimed.endswith(signer.signature(text, ours))


CANCELLED = {
    "__type": "com.amazonaws.dynamodb.v20120810#TransactionCanceledException",
    "Message": "Cancelled",
    "CancellationReasons": [{"Code": "None"}, {"Code": "ConditionalCheckFailed"}],
}


@pytest.mark.parametrize(
    "answer", [(400, json.dumps(CANCELLED).encode()), (503, b"<html>Down</html>"), (500, b"")]
)
def test_it_fails_as_a_client_does(connect, answer, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    service = connect(lambda _: answer)

    with pytest.raises(ClientError) as ours:
        service.call("PutItem", PUT)
    with pytest.raises(ClientError) as theirs:
        clients.client("dynamodb").put_item(**PUT)

    for part in ("Error", "CancellationReasons"):
        assert ours.value.response.get(part) == theirs.value.response.get(part)
    assert ours.value.response["ResponseMetadata"]["HTTPStatusCode"] == answer[0]


def test_it_gives_up_on_a_silent_service_after_one_attempt(connect):
    requests, done = [], threading.Event()
    service = connect(lambda each: requests.append(each) or (done.wait() and (200, b"{}")), 0.3)

    with pytest.raises(HTTPClientError, match="timed out"):
        service.call("PutItem", PUT)
    done.set()
    assert len(requests) <= 1


def test_it_refuses_a_certificate_for_another_host(connect):
    service = connect(lambda _: (200, b"{}"), certified="example.com")

    with pytest.raises(HTTPClientError, match="doesn't match"):
        service.call("PutItem", PUT)


def test_it_refuses_a_certificate_that_no_known_authority_issued(connect, monkeypatch):
    service = connect(lambda _: (200, b"{}"))
    monkeypatch.delenv("AWS_CA_BUNDLE")

    with pytest.raises(HTTPClientError, match="CERTIFICATE_VERIFY_FAILED"):
        service.call("PutItem", PUT)


def test_a_secret_is_asked_for_as_a_client_asks_and_again_after_a_failure(connect, monkeypatch):
    requests, answers = [], [(500, b""), (200, b'{"SecretString": "hush"}')]
    service = connect(
        lambda each: requests.append(each) or answers.pop(0), service=direct.SECRETS_MANAGER
    )
    monkeypatch.setattr(secrets, "SECRETS_MANAGER", service)
    monkeypatch.setattr(secrets, "client", clients.client)
    monkeypatch.setenv("KITHLY_SECRET_SAMPLE", "its address")

    assert secrets.secret.__wrapped__("sample") == "hush"
    ours, theirs = requests
    assert json.loads(ours.data) == json.loads(theirs.data)
    for name in ("Content-Type", "X-Amz-Target"):
        assert ours.headers[name] == theirs.headers[name]
    assert "/eu-west-1/secretsmanager/aws4_request" in ours.headers["Authorization"]
