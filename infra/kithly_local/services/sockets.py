"""The WebSocket API, with no socket: its two routes, and the calls that manage its connections."""

import secrets
from base64 import b64encode
from collections.abc import Callable, Mapping
from urllib.parse import unquote, urlsplit

from kithly.platform.runtime import sockets
from kithly.platform.runtime.function import Event, Function
from kithly_local.calls import AwsError, Call, Json, Need, refusal

PATH = "/_live"
ADDRESSES = {sockets.MANAGE.resource: f"http://127.0.0.1{PATH}", sockets.ADDRESS.resource: PATH}

Receiver = Callable[[str | None], None]
"""Is given each message, and None when the server hangs up."""


class Refused(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class Sockets:
    def __init__(
        self, functions: Mapping[str, Function], invoke: Callable[[str, Event], Event]
    ) -> None:
        self.receivers: dict[str, Receiver] = {}
        self._invoke = invoke
        self._routes = {
            function.route: name
            for name, function in functions.items()
            if isinstance(function, sockets.SocketFunction)
        }

    def connect(self, query: Mapping[str, str], receiver: Receiver) -> str:
        """Returns the connection's id, or raises Refused."""
        connection_id = b64encode(secrets.token_bytes(11), b"-_").decode()
        if (status := self._run("$connect", connection_id, query)) != 200:
            raise Refused(status)
        self.receivers[connection_id] = receiver
        return connection_id

    def disconnect(self, connection_id: str) -> None:
        self.receivers.pop(connection_id, None)
        self._run("$disconnect", connection_id, {})

    def needs(self, call: Call) -> list[Need]:
        return [Need(sockets.MANAGE.actions[0], sockets.MANAGE.resource)]

    def answer(self, call: Call) -> Json:
        connection_id = unquote(urlsplit(call.request.url).path.rpartition("/")[2])
        if (receiver := self.receivers.get(connection_id)) is None:
            raise AwsError("GoneException", status=410)
        if call.operation == "PostToConnection":
            receiver(call.request.body.decode())
        elif call.operation == "DeleteConnection":
            self.receivers.pop(connection_id, None)
            receiver(None)
        else:
            raise refusal(f"{call.operation} is not emulated")
        return {}

    def _run(self, route: sockets.RouteKey, connection_id: str, query: Mapping[str, str]) -> int:
        context = {"routeKey": route, "eventType": route[1:].upper(), "connectionId": connection_id}
        event = {"requestContext": context, "queryStringParameters": dict(query) or None}
        return int(self._invoke(self._routes[route], event)["statusCode"])
