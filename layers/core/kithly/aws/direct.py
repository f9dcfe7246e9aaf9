"""Calls to the two services that every request needs, without a botocore client.

A client takes a third of a cold start to import and make, and then half of each call's CPU to walk
the JSON against the service's model. botocore still supplies credentials, signing and errors.
"""

import json
import os
import socket
import ssl
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import urllib3
from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSPreparedRequest, AWSRequest
from botocore.credentials import EnvProvider
from botocore.exceptions import ClientError, HTTPClientError, NoCredentialsError
from botocore.httpsession import ProxyConfiguration, create_urllib3_context, get_cert_path
from botocore.parsers import create_parser
from botocore.utils import get_environ_proxies

from kithly.aws import clients

Json = dict[str, Any]

_TIMEOUT = urllib3.Timeout(connect=0.5, read=1)
_encode = json.JSONEncoder(
    separators=(",", ":"), default=lambda binary: b64encode(binary).decode()
).encode


class _Access(NamedTuple):
    url: str
    region: str
    credentials: Any
    ca_bundle: str | None


@dataclass(frozen=True)
class Service:
    """Makes one attempt at each call. Binary values go in as bytes, and come back in base64."""

    name: str
    """As in its host name and signatures."""
    id: str
    """As in botocore's events and variables."""
    target_prefix: str
    json_version: str
    timeout: urllib3.Timeout = _TIMEOUT

    @property
    def url_variable(self) -> str:
        return f"AWS_ENDPOINT_URL_{self.id.upper().replace('-', '_')}"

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
        url, region, credentials, _ = self._access
        headers = {
            "X-Amz-Target": f"{self.target_prefix}.{operation}",
            "Content-Type": f"application/x-amz-json-{self.json_version}",
        }
        body = _encode(parameters).encode()
        request = AWSRequest("POST", url.removesuffix("/") + "/", headers, body)
        SigV4Auth(credentials.get_frozen_credentials(), self.name, region).add_auth(request)
        return request.prepare()

    def _send(self, operation: str, request: AWSPreparedRequest) -> tuple[int, Any, bytes]:
        if clients.has_session():
            # As with any client, a handler of this event may answer in the service's place.
            event = f"before-send.{self.id}.{operation}"
            if given := clients.session().emit_first_non_none_response(event, request=request):
                return given.status_code, given.headers, given.content
        try:
            answer = self._pool.urlopen(
                "POST", request.url, body=request.body, headers=request.headers, redirect=False
            )
        except urllib3.exceptions.HTTPError as error:
            raise HTTPClientError(error=error) from error
        return answer.status, answer.headers, answer.data

    @cached_property
    def _access(self) -> _Access:
        """From the environment where, as in a deployed function, it has everything."""
        url, region = os.getenv(self.url_variable), os.getenv("AWS_REGION")
        if url and region and (credentials := EnvProvider().load()):
            return _Access(url, region, credentials, os.getenv("AWS_CA_BUNDLE"))
        meta, session = clients.client(self.name).meta, clients.session()
        if (credentials := session.get_credentials()) is None:
            raise NoCredentialsError
        ca_bundle = session.get_config_variable("ca_bundle")
        return _Access(meta.endpoint_url, meta.region_name, credentials, ca_bundle)

    @cached_property
    def _pool(self) -> urllib3.PoolManager:
        url, *_, ca_bundle = self._access
        options: dict[str, Any] = {
            "timeout": self.timeout,
            "retries": False,
            "maxsize": clients.MAX_PARALLEL_CALLS,
            "ssl_context": _trusting(ca_bundle or os.getenv("REQUESTS_CA_BUNDLE")),
            "socket_options": [
                (socket.IPPROTO_TCP, socket.TCP_NODELAY, 1),
                (socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1),
            ],
        }
        proxies = ProxyConfiguration(get_environ_proxies(url))
        if proxy := proxies.proxy_url_for(url):
            headers = proxies.proxy_headers_for(proxy)
            return urllib3.ProxyManager(proxy, proxy_headers=headers, **options)
        return urllib3.PoolManager(**options)


@cache
def _trusting(ca_bundle: str | None) -> ssl.SSLContext:
    """Loaded once: a client spends 20 ms reading the certificates for each new connection."""
    context = create_urllib3_context()
    context.load_verify_locations(get_cert_path(ca_bundle or True))
    return context


DYNAMODB = Service("dynamodb", "dynamodb", "DynamoDB_20120810", "1.0")
SECRETS_MANAGER = Service("secretsmanager", "secrets-manager", "secretsmanager", "1.1")
SERVICES = (DYNAMODB, SECRETS_MANAGER)
