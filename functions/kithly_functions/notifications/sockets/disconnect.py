from kithly.features.notifications import connections
from kithly.features.notifications.items import Connection, ConnectionOwner
from kithly.platform.runtime.sockets import Socket, socket_route


@socket_route("$disconnect", writes=[Connection, ConnectionOwner])
def handler(socket: Socket) -> int:
    connections.closed(socket.id)
    return 200
