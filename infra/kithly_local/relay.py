"""Lets a command reach the emulated account inside a running server, over loopback."""

import hmac
import json
from tempfile import SpooledTemporaryFile
from typing import Any

import urllib3
from botocore.awsrequest import AWSRequest, AWSResponse
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from kithly_local import cloud
from kithly_local.calls import header_text
from kithly_local.folder import RunningServer

_PATH = "/_relay"
_IN_MEMORY_BYTES = 2**20


def transport_to(server: RunningServer) -> cloud.Transport:
    def send(service: str, operation: str, request: Any) -> AWSResponse:
        headers = {name: header_text(value) for name, value in request.headers.items()}
        call = json.dumps([service, operation, request.method, request.url, headers])
        answer = urllib3.request(
            "POST",
            server.url + _PATH,
            body=request.body or b"",
            headers={"X-Key": server.key, "X-Call": call},
            retries=False,
            timeout=120,
            preload_content=False,
        )
        return AWSResponse("", answer.status, json.loads(answer.headers["X-Headers"]), answer)

    return send


def route(account: cloud.Cloud, key: str) -> Route:
    async def relay(request: Request) -> Response:
        if not hmac.compare_digest(request.headers.get("x-key", "").encode(), key.encode()):
            return Response(status_code=403)
        service, operation, method, url, headers = json.loads(request.headers["x-call"])
        with SpooledTemporaryFile(_IN_MEMORY_BYTES) as spool:
            async for chunk in request.stream():
                spool.write(chunk)
            spool.seek(0)
            body = spool if operation == "PutObject" else spool.read()
            prepared = AWSRequest(method, url, headers, body).prepare()
            answer = await run_in_threadpool(account.send, service, operation, prepared)
        headers = {name: header_text(value) for name, value in answer.headers.items()}
        relayed = {"X-Headers": json.dumps(headers)}
        if operation == "GetObject":
            return StreamingResponse(answer.raw.stream(), answer.status_code, relayed)
        return Response(answer.content, answer.status_code, relayed)

    return Route(_PATH, relay, methods=["POST"])
