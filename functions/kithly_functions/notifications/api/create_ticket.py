from kithly.features.notifications import tickets
from kithly.features.notifications.items import Ticket
from kithly.platform.runtime import sockets
from kithly_functions.http import Request, endpoint


@endpoint("POST /v1/realtime/tickets", writes=[Ticket], also=[sockets.ADDRESS])
def handler(request: Request) -> tickets.TicketView:
    """Get a WebSocket address

    Open it once, within a minute, to be sent each of your notifications as an event. Every call
    gives a new address, so this takes no `Idempotency-Key`.
    """
    return tickets.issue(request)
