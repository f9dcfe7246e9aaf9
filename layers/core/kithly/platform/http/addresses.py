"""The network address that a request counts against."""

import hmac
import ipaddress
import re
from collections.abc import Mapping

from kithly.platform.http import problems
from kithly.platform.secret_settings import TRUSTED_PROXY_KEY

KEY_HEADER = "Kithly-Proxy-Key"
ADDRESS_HEADER = "Kithly-Visitor-Address"

_WITH_PORT = re.compile(r"([\d.]+|\[.+\]):\d+")
"""How API Gateway can give an address on a domain with mutual TLS."""


def network_of(source_ip: str, headers: Mapping[str, str]) -> str:
    """The visitor's, where a trusted proxy names one, or else the connection's."""
    if (key := headers.get(KEY_HEADER.lower())) is None:
        return _network(source_ip)
    expected = TRUSTED_PROXY_KEY.value()
    if expected is None or not key.isascii() or not hmac.compare_digest(key, expected):
        raise problems.forbidden("proxy_key_invalid", "The proxy key is not right.")
    try:
        return _network(headers.get(ADDRESS_HEADER.lower(), source_ip).strip())
    except ValueError:
        raise problems.invalid(ADDRESS_HEADER, "must be one IP address") from None


def _network(address: str) -> str:
    with_port = _WITH_PORT.fullmatch(address)
    ip = ipaddress.ip_address(with_port[1].strip("[]") if with_port else address)
    if isinstance(ip, ipaddress.IPv6Address) and ip.ipv4_mapped:  # As a dual-stack server sees it.
        ip = ip.ipv4_mapped
    return ip.packed[:8].hex()  # One subscriber holds a whole /64.
