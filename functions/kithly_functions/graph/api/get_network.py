from kithly.features.graph import network
from kithly.model import Via
from kithly_functions.http import Request, endpoint


@endpoint("GET /v1/me/network")
def handler(request: Request, via: Via = "follows") -> network.Network:
    """Count those one and two steps from you"""
    return network.count(request, via)
