from kithly.features.notifications import connections, tickets
from kithly.features.notifications.items import Connection, ConnectionOwner, Ticket
from kithly.platform.runtime.sockets import MANAGE, Socket, socket_route


@socket_route("$connect", writes=[Ticket, Connection, ConnectionOwner], also=[MANAGE])
def handler(socket: Socket) -> int:
    ticket = tickets.find(socket.query.get("ticket", ""))
    return 200 if ticket and connections.admit(socket.id, ticket) else 401
