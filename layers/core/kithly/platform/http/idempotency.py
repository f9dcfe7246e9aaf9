"""Creating something once, however often its request is retried."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kithly.platform import clock, store
from kithly.platform.http import gate, problems, signing
from kithly.platform.http.items import IdempotencyClaim
from kithly.platform.http.request import Request
from kithly.platform.http.schema import Body

HEADER = "Idempotency-Key"
MAX_KEY_LENGTH = 255
_KEPT_FOR = clock.DAY


class Creation(NamedTuple):
    id: str
    writes: Sequence[store.Write[store.Item]]


def create_once(request: Request, body: Body, plan: Callable[[], Creation]) -> str:
    """Commits the plan and returns its id, or returns the id made by an earlier attempt.

    A retry plans again, so planning must change nothing. Raises ConditionFailed where one of the
    plan's own conditions fails.
    """
    given = request.headers.get(HEADER.lower())
    if given is None:
        return _create(plan())
    if not 0 < len(given) <= MAX_KEY_LENGTH:
        raise problems.invalid(HEADER, f"must be 1 to {MAX_KEY_LENGTH} characters")
    caller = gate.SERVICE if request.is_service else request.user_id
    key = IdempotencyClaim.key(caller, signing.digest("idempotency", given))
    fingerprint = signing.digest("idempotency", request.event["rawPath"] + body.model_dump_json())
    expires_at = clock.ttl_after(_KEPT_FOR)
    try:
        creation = plan()
        claim = key.new(fingerprint=fingerprint, created_id=creation.id, expires_at=expires_at)
        store.commit(*creation.writes, store.put(claim, store.vacant()))
    except (problems.Problem, store.ConditionFailed):
        # Retries are rare, so the claim is read only now, and a first attempt saves a round trip.
        if earlier := store.get(key):
            return _replay(earlier, fingerprint)
        raise
    return creation.id


def _create(creation: Creation) -> str:
    try:
        store.commit(*creation.writes)
    except store.ConditionFailed as failure:
        # A lone write of a new random id can only have met its own unanswered attempt.
        if not (failure.after_timeout and len(creation.writes) == 1):
            raise
    return creation.id


def _replay(claim: IdempotencyClaim, fingerprint: str) -> str:
    if claim.fingerprint != fingerprint:
        raise problems.invalid(HEADER, "was used for another request", "idempotency_key_reused")
    return claim.created_id
