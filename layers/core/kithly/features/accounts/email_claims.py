"""Who has an address. It belongs to whoever confirms it, or is given it by the service key.

Until then any number of accounts may claim it. The first and the latest of them can sign in by it,
so a stranger who signs up with it, earlier or later, does not keep its reader out.
"""

from kithly.features.accounts.items import EmailClaim
from kithly.model import Profile
from kithly.platform import store
from kithly.platform.http import problems
from kithly.platform.store import Item, Write


def claimants(email: str) -> list[str]:
    """Who can sign in by this address, the latest first."""
    claim = store.get(EmailClaim.key(email))
    return [each for each in (claim.latest_id, claim.user_id) if each] if claim else []


def taking(email: str, user_id: str, *, as_owner: bool) -> list[Write[Item]]:
    """Raises 409 where someone else owns it. The writes fail if that has changed since."""
    key = EmailClaim.key(email)
    if (claim := store.get(key)) is None:
        return [store.put(key.new(user_id=user_id), store.absent())]
    taken = (
        key.new(user_id=user_id) if as_owner else key.new(user_id=claim.user_id, latest_id=user_id)
    )
    if claim.user_id == user_id:
        return [store.put(taken, EmailClaim.user_id == user_id)]
    holder = store.get(Profile.key(claim.user_id))
    if holder and (holder.email_confirmed or holder.external_id):
        raise problems.conflict("email_taken", "That email is taken.")
    return [
        store.put(taken, EmailClaim.user_id == claim.user_id),
        store.check(Profile.key(claim.user_id), store.unset(Profile.email_confirmed)),
    ]


def giving_up(email: str, user_id: str) -> list[Write[Item]]:
    claim = store.get(EmailClaim.key(email))
    if claim is None or user_id not in (claim.user_id, claim.latest_id):
        return []
    if other_id := claim.latest_id if claim.user_id == user_id else claim.user_id:
        return [store.put(claim.own_key.new(user_id=other_id), store.unchanged(claim))]
    return [store.delete(claim.own_key, store.unchanged(claim))]


def moving(profile: Profile, email: str | None) -> list[Write[Item]]:
    """Makes the user the owner of `email`, in place of the address that they have."""
    writes = taking(email, profile.id, as_owner=True) if email else []
    if profile.email and not (email and EmailClaim.key(email) == EmailClaim.key(profile.email)):
        writes += giving_up(profile.email, profile.id)
    return writes
