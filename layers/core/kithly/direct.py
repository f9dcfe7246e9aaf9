"""Calls to an AWS service that speaks plain JSON, at half the CPU that a client spends.

A botocore client walks every request and answer against the service's model, only to copy them.
Here botocore still finds the endpoint, proxy and credentials, signs, and names errors.
"""

import json
import os
import socket
import ssl
from base64 import b64encode
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

import urllib3
from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSPreparedRequest, AWSRequest
from botocore.exceptions import ClientError, HTTPClientError, NoCredentialsError
from botocore.httpsession import ProxyConfiguration, create_urllib3_context, get_cert_path
from botocore.parsers import create_parser
from botocore.utils import get_environ_proxies

from kithly import aws

Json = dict[str, Any]

_encode = json.JSONEncoder(
    separators=(",", ":"), default=lambda binary: b64encode(binary).decode()
).encode


class Service:
    """Makes one attempt at each call. Binary values go in as bytes, and come back in base64."""

    def __init__(self, name: str, timeout: urllib3.Timeout) -> None:
        self._name, self._timeout = name, timeout

    def call(self, operation: str, parameters: Json) -> Json:
        """Raises botocore's ClientError for a refusal, and its HTTPClientError for no answer."""
        status, headers, body = self._send(operation, self._signed(operation, parameters))
        if status == 200:
            return json.loads(body)
        answer = {"status_code": status, "headers": headers, "body": body}
        error = create_parser("json").parse(answer, None)
        with suppress(ValueError):  # A proxy's error page is not JSON.
            error |= json.loads(body)
        raise ClientError(error, operation)

    def _signed(self, operation: str, parameters: Json) -> AWSPreparedRequest:
        meta = self._meta
        model = meta.service_model.metadata
        headers = {
            "X-Amz-Target": f"{model['targetPrefix']}.{operation}",
            "Content-Type": f"application/x-amz-json-{model['jsonVersion']}",
        }
        url = meta.endpoint_url.removesuffix("/") + "/"
        request = AWSRequest("POST", url, headers, _encode(parameters).encode())
        if (credentials := aws.session().get_credentials()) is None:
            raise NoCredentialsError
        frozen = credentials.get_frozen_credentials()
        SigV4Auth(frozen, self._name, meta.region_name).add_auth(request)
        return request.prepare()

    def _send(self, operation: str, request: AWSPreparedRequest) -> tuple[int, Any, bytes]:
        # As from any client, a handler of this event may answer in the service's place.
        event = f"before-send.{self._name}.{operation}"
        if given := aws.session().emit_first_non_none_response(event, request=request):
            return given.status_code, given.headers, given.content
        try:
            answer = self._pool.urlopen(
                "POST", request.url, body=request.body, headers=request.headers, redirect=False
            )
        except urllib3.exceptions.HTTPError as error:
            raise HTTPClientError(error=error) from error
        return answer.status, answer.headers, answer.data

    @property
    def _meta(self) -> Any:
        return aws.client(self._name).meta

    @cached_property
    def _pool(self) -> urllib3.PoolManager:
        options: dict[str, Any] = {
            "timeout": self._timeout,
            "retries": False,
            "maxsize": aws.MAX_PARALLEL_CALLS,
            "ssl_context": _trust(),
            "socket_options": [
                (socket.IPPROTO_TCP, socket.TCP_NODELAY, 1),
                (socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1),
            ],
        }
        url = self._meta.endpoint_url
        proxies = ProxyConfiguration(get_environ_proxies(url))
        if proxy := proxies.proxy_url_for(url):
            headers = proxies.proxy_headers_for(proxy)
            return urllib3.ProxyManager(proxy, proxy_headers=headers, **options)
        return urllib3.PoolManager(**options)


@cache
def _trust() -> ssl.SSLContext:
    """Loaded once: a client reads all of the certificates again for each new connection."""
    chosen = aws.session().get_config_variable("ca_bundle") or os.getenv("REQUESTS_CA_BUNDLE")
    context = create_urllib3_context()
    context.load_verify_locations(get_cert_path(chosen or True))
    return context
