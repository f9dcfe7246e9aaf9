from kithly.graph import network
from kithly.graph.items import Via
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("GET /v1/me/network")
def handler(request: Request, via: Via = "follows") -> network.Network:
    """Count those one and two steps from you"""
    return network.count(request, via)
