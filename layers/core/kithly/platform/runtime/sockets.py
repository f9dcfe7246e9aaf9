"""Functions behind the WebSocket API, and the means to write to its clients."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from botocore.exceptions import ClientError

from kithly.platform import aws, clock, store
from kithly.platform.runtime.access import Grant, table_grants
from kithly.platform.runtime.function import Event, Function
from kithly.settings import resource

MANAGE = Grant(("execute-api:ManageConnections",), "sockets")
ADDRESS = Grant((), "socket-url")
"""Allows nothing: it only tells a function where clients connect."""
MAX_LIFETIME = 2 * clock.HOUR
"""API Gateway closes every connection by then."""

RouteKey = Literal["$connect", "$disconnect"]


class Socket(NamedTuple):
    id: str
    query: Mapping[str, str]


class SocketFunction(Function):
    def __init__(self, route: RouteKey, run: Callable[[Socket], int], grants: list[Grant]) -> None:
        super().__init__(grants, retry_budget=2 * clock.SECOND, timeout_seconds=10, memory_mb=1024)
        self.route = route
        self._run = run

    def handle(self, event: Event) -> Event:
        query = event.get("queryStringParameters") or {}
        try:
            return {"statusCode": self._run(Socket(event["requestContext"]["connectionId"], query))}
        except store.Busy:
            return {"statusCode": 503}


def socket_route(
    route: RouteKey, *, writes: Iterable[type[store.Item]], also: Iterable[Grant] = ()
) -> Callable[[Callable[[Socket], int]], SocketFunction]:
    """Declares a function that returns an HTTP status. Only 200 lets a client connect."""
    return lambda run: SocketFunction(route, run, [*table_grants((), writes), *also])


def post(connection_id: str, text: str) -> bool:
    """False if there is no such connection."""
    return _manage("post_to_connection", ConnectionId=connection_id, Data=text.encode())


def hang_up(connection_id: str) -> bool:
    """False if there is no such connection."""
    return _manage("delete_connection", ConnectionId=connection_id)


def _manage(operation: str, **parameters: object) -> bool:
    client = aws.client("apigatewaymanagementapi", resource(MANAGE.resource))
    try:
        getattr(client, operation)(**parameters)
    except ClientError as error:
        if error.response["ResponseMetadata"]["HTTPStatusCode"] == 410:
            return False
        raise
    return True
