"""Erases a deleted account, a page at a time. It deletes facts, and workers take what is derived.

Two things can slip past a sweep. A request or a worker that was already running may write behind
it, so a second pass follows once they must all have ended. And a fact in another partition is found
by its reverse edge, which may lag for any time: see `stragglers`.
"""

from kithly.lifecycle import registry
from kithly.lifecycle.erase.items import Erasure
from kithly.lifecycle.erase.messages import ContinueErasure
from kithly.lifecycle.erase.stages import advance
from kithly.model import Profile
from kithly.platform import clock, store
from kithly.platform.runtime.messages import send

LAST_PASS_AFTER = 5 * clock.MINUTE
"""Longer than any function runs."""

_CLOCK_SKEW = 30 * clock.SECOND


def begin(user_id: str) -> None:
    if (profile := store.get(Profile.key(user_id))) and profile.deleted:
        store.commit(store.put(erasure := Erasure.key(user_id).new()))
        _advance(erasure)


def resume(user_id: str) -> None:
    if (erasure := store.get(Erasure.key(user_id))) is None:
        return
    if (early_by := (erasure.last_pass_at or 0) - clock.now()) > _CLOCK_SKEW:
        # This may be the only message left, so it waits again.
        send([ContinueErasure(user_id=user_id)], delay_seconds=early_by // clock.SECOND)
    else:
        _advance(erasure)


def _advance(erasure: Erasure) -> None:
    as_read, go_on = store.unchanged(erasure), [ContinueErasure(user_id=erasure.user_id)]
    stages, is_last_pass = registry.declared().account_stages, erasure.last_pass_at is not None
    if place := advance(stages, erasure.user_id, erasure.place, is_last_pass=is_last_pass):
        moved = erasure.own_key.new(place=place, last_pass_at=erasure.last_pass_at)
        store.try_commit(store.put(moved, as_read))
        send(go_on)
    elif erasure.last_pass_at is None:
        waiting = erasure.own_key.new(last_pass_at=clock.now() + LAST_PASS_AFTER)
        send(go_on, delay_seconds=LAST_PASS_AFTER // clock.SECOND)
        store.try_commit(store.put(waiting, as_read))
    else:
        store.try_commit(store.delete(erasure.own_key, as_read))
