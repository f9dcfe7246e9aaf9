"""The request that deletes an account. One transaction hides it and takes its personal details.

The profile stays as a tombstone: it takes the counts of edges as they go, and starts the sweep
whenever it is replayed.
"""

from collections.abc import Iterator

from kithly import store
from kithly.accounts import email_claims, erased_ids, standing
from kithly.accounts.items import Admins, Code, EmailClaim, Password, Profile
from kithly.http import problems
from kithly.http.items import Gate
from kithly.store import Item, Write, races

WRITES = (*erased_ids.WRITES, EmailClaim, Password, Code, Admins)

_DETAILS = (
    Profile.display_name,
    Profile.bio,
    Profile.avatar,
    Profile.email,
    Profile.email_confirmed,
    Profile.external_id,
    Profile.admin,
)


@races.retried
def close(user_id: str) -> None:
    """Raises 409 for the last admin."""
    if (profile := store.get(Profile.key(user_id))) is None:
        raise problems.not_found("user")
    if profile.deleted:
        return
    username, forgetting = erased_ids.forgetting(profile, profile.external_id)
    writes = [*_ways_in(profile), *forgetting, *standing.retirement(profile)]
    standing.commit(_tombstone(profile, username), *writes)


def _tombstone(profile: Profile, username: str) -> Write[Item]:
    as_read = (
        standing.as_read(profile)
        & store.equal(Profile.email, profile.email)
        & store.equal(Profile.username, profile.username)
    )
    changes = [Profile.deleted.set(True), Profile.username.set(username)]
    removals = (attribute.remove() for attribute in _DETAILS)
    return store.update(profile.own_key, *changes, *removals, when=as_read)


def _ways_in(profile: Profile) -> Iterator[Write[Item]]:
    yield store.update(Gate.key(profile.id), Gate.barred.set(True), Gate.admin.remove(), when=None)
    yield store.delete(Password.key(profile.id))
    yield store.delete(Code.for_confirming(profile.id))
    if profile.email:
        yield from email_claims.giving_up(profile.email, profile.id)
