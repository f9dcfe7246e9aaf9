"""Lets a command reach the emulated account inside a running server, over loopback."""

import hmac
import json
from typing import Any

import urllib3
from botocore.awsrequest import AWSRequest, AWSResponse
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kithly_infra.local import cloud
from kithly_infra.local.folder import RunningServer

_PATH = "/_relay"


def transport_to(server: RunningServer) -> cloud.Transport:
    def send(service: str, operation: str, request: Any) -> AWSResponse:
        headers = {name: _as_text(value) for name, value in request.headers.items()}
        call = json.dumps([service, operation, request.method, request.url, headers])
        body = request.body.read() if hasattr(request.body, "read") else request.body
        answer = urllib3.request(
            "POST",
            server.url + _PATH,
            body=body or b"",
            headers={"X-Key": server.key, "X-Call": call},
            retries=False,
            timeout=120,
        )
        return cloud.response(answer.status, json.loads(answer.headers["X-Headers"]), answer.data)

    return send


def route(account: cloud.Cloud, key: str) -> Route:
    async def relay(request: Request) -> Response:
        if not hmac.compare_digest(request.headers.get("x-key", "").encode(), key.encode()):
            return Response(status_code=403)
        service, operation, method, url, headers = json.loads(request.headers["x-call"])
        prepared = AWSRequest(method, url, headers, await request.body()).prepare()
        answer = await run_in_threadpool(account.send, service, operation, prepared)
        headers = {name: _as_text(value) for name, value in answer.headers.items()}
        return Response(answer.content, answer.status_code, {"X-Headers": json.dumps(headers)})

    return Route(_PATH, relay, methods=["POST"])


def _as_text(value: object) -> str:
    return value.decode() if isinstance(value, bytes) else str(value)
