"""The gate: one write counts a request, and returns whether its caller may go on."""

import ipaddress
import re
from dataclasses import dataclass
from enum import StrEnum

from pynamodb.expressions.operand import Path

from kithly import clock, store
from kithly.http import problems, signing
from kithly.http.items import Gate
from kithly.http.tokens import Claims, Kind
from kithly.settings import settings
from kithly.store import calls

SERVICE = "service:key"
"""The caller that holds the service key."""

_SWEEP_AT = 24
"""Old counts are removed by a second write, once this many have gathered."""
_WITH_PORT = re.compile(r"([\d.]+|\[.+\]):\d+")
"""How API Gateway can give an address on a domain with mutual TLS."""


class Limit(StrEnum):
    READS = "reads"
    WRITES = "writes"
    SIGN_INS = "sign_ins"
    SERVICE_CALLS = "service_calls"

    @property
    def per_minute(self) -> int:
        return int(getattr(settings(), f"{self}_per_minute"))


@dataclass(frozen=True)
class Passage:
    gate: Gate
    limit: Limit
    used: int
    seconds_left: int
    wrote_lately: bool
    """Unless they did, even a lagging replica has everything that the caller has done."""

    @property
    def headers(self) -> dict[str, str]:
        remaining = max(self.limit.per_minute - self.used, 0)
        return {
            "RateLimit-Policy": f'"{self.limit}";q={self.limit.per_minute};w=60',
            "RateLimit": f'"{self.limit}";r={remaining};t={self.seconds_left}',
        }

    def enforce(self, claims: Claims | None) -> None:
        if claims and has_ended(self.gate, claims):
            raise problems.session_ended()
        if self.used > self.limit.per_minute:
            detail = f"Over the limit of {self.limit.per_minute} a minute."
            headers = {"Retry-After": str(self.seconds_left)}
            raise problems.Problem(429, "rate_limited", detail, headers=headers)


def stranger(kind: str, name: str) -> str:
    """A caller that is not a signed-in user, such as an address or a login being tried."""
    return f"{kind}:{signing.digest('gate', name)}"


def address(source_ip: str) -> str:
    with_port = _WITH_PORT.fullmatch(source_ip)
    ip = ipaddress.ip_address(with_port[1].strip("[]") if with_port else source_ip)
    # One subscriber holds a whole /64.
    return stranger("ip", ip.packed[:8].hex())


def count_request(caller: str, limit: Limit) -> Passage:
    """Each minute has an attribute of its own, so counting needs no read and no condition."""
    minute, elapsed = divmod(clock.now(), clock.MINUTE)
    key, counter = Gate.key(caller), f"{limit}:{minute}"
    actions = [Path([counter]).add(1), Path([f"{limit}:{minute - 2}"]).remove()]
    if ":" in caller:
        actions.append(Gate.expires_at.set(clock.ttl_after(clock.HOUR)))
    write = store.update(key, *actions, when=None)
    wire = calls.call("update_item", **write.parameters, ReturnValues="ALL_NEW")["Attributes"]
    old = [name for name in wire if ":" in name and int(name.partition(":")[2]) < minute - 1]
    if len(old) >= _SWEEP_AT:
        removals = (Path([name]).remove() for name in old)
        store.try_commit(store.update(key, *removals, when=store.present()))
    seconds_left = -((elapsed - clock.MINUTE) // clock.SECOND)
    wrote_lately = any(name.startswith(f"{Limit.WRITES}:") and name not in old for name in wire)
    return Passage(Gate.from_wire(wire), limit, int(wire[counter]["N"]), seconds_left, wrote_lately)


def has_ended(gate: Gate, claims: Claims) -> bool:
    signed_out = any(each.endswith(f":{claims.session_id}") for each in gate.ended_sessions)
    if claims.is_oidc:
        outdated = claims.oidc_issued_at < gate.epoch_began_at
    else:
        outdated = claims.epoch < gate.epoch
    return gate.barred or outdated or signed_out


def end_session(claims: Claims) -> store.Write[Gate]:
    expires_at = claims.oidc_expires_at or clock.now() + Kind.ACCESS.value
    ended = f"{expires_at + clock.MINUTE}:{claims.session_id}"
    return store.update(Gate.key(claims.user_id), Gate.ended_sessions.add({ended}), when=None)


def forget_expired_sessions(gate: Gate) -> None:
    """Keeps the item small: an ended session matters only while its access tokens last."""
    now = clock.now()
    if expired := {each for each in gate.ended_sessions if int(each.partition(":")[0]) < now}:
        forget = Gate.ended_sessions.delete(expired)
        store.try_commit(store.update(gate.own_key, forget, when=store.present()))
