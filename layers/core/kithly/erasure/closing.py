"""The request that deletes an account. One transaction hides it and takes its personal details.

The profile stays as a tombstone: it keeps the username and the external id from being used again,
takes the counts of edges as they go, and starts the sweep whenever it is replayed.
"""

from collections.abc import Iterator

from kithly import store
from kithly.accounts import standing
from kithly.accounts.items import Admins, Code, EmailClaim, Password, Profile
from kithly.http import problems
from kithly.http.items import Gate
from kithly.store import Item, Write, races

WRITES = (Profile, EmailClaim, Password, Code, Admins)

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
    if not profile.deleted:
        standing.commit(_tombstone(profile), *_ways_in(profile), *standing.retirement(profile))


def _tombstone(profile: Profile) -> Write[Item]:
    as_read = standing.as_read(profile) & store.equal(Profile.email, profile.email)
    removals = (attribute.remove() for attribute in _DETAILS)
    return store.update(profile.own_key, Profile.deleted.set(True), *removals, when=as_read)


def _ways_in(profile: Profile) -> Iterator[Write[Item]]:
    yield store.update(Gate.key(profile.id), Gate.barred.set(True), Gate.admin.remove(), when=None)
    yield store.delete(Password.key(profile.id))
    yield store.delete(Code.for_confirming(profile.id))
    if profile.email:
        yield store.delete(EmailClaim.key(profile.email))
        yield store.delete(Code.for_resetting(profile.email))
