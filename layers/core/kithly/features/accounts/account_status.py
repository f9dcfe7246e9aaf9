"""Admins and suspension. A profile shows both and the gate enforces them, so they move together."""

from pynamodb.expressions.condition import size

from kithly.features.accounts import profiles
from kithly.features.accounts.items import Admins
from kithly.model import Profile
from kithly.platform import clock, store
from kithly.platform.http import problems
from kithly.platform.http.items import Gate
from kithly.platform.store import Item, Write, races


@races.retried
def change(user_id: str, *, admin: bool | None = None, suspended: bool | None = None) -> Profile:
    """None leaves a value as it is. Raises 409 rather than leave no admin who can sign in."""
    profile = profiles.current(user_id)
    admin = profile.admin if admin is None else admin
    suspended = profile.suspended if suspended is None else suspended
    if (admin, suspended) == (profile.admin, profile.suspended):
        return profile
    writes = [_on_profile(profile, admin, suspended), _on_gate(user_id, admin, suspended)]
    if admin and not suspended:
        writes.append(store.update(Admins.key(), Admins.user_ids.add({user_id}), when=None))
    else:
        writes += retirement(profile)
    commit(*writes)
    profile.admin, profile.suspended = admin, suspended
    return profile


def retirement(profile: Profile) -> list[Write[Item]]:
    """Takes the user off the roster of admins, if they are on it. Fails for the last one."""
    if not profile.admin or profile.suspended:
        return []
    others_remain = size(Admins.user_ids) > 1
    return [store.update(Admins.key(), Admins.user_ids.delete({profile.id}), when=others_remain)]


def commit(*writes: Write[Item]) -> None:
    """Raises 409 if this would remove the last admin, and ConditionFailed on any other conflict."""
    try:
        store.commit(*writes)
    except store.ConditionFailed as failure:
        if any(writes[position].key.model is not Admins for position in failure.positions):
            raise
        raise problems.conflict("last_admin", "Name another admin first.") from None


def as_read(profile: Profile) -> store.Condition:
    return (
        store.present()
        & store.unset(Profile.deleted)
        & store.equal(Profile.admin, profile.admin)
        & store.equal(Profile.suspended, profile.suspended)
    )


def _on_profile(profile: Profile, admin: bool, suspended: bool) -> Write[Item]:
    actions = [Profile.admin.set(admin), Profile.suspended.set(suspended)]
    return store.update(profile.own_key, *actions, when=as_read(profile))


def _on_gate(user_id: str, admin: bool, suspended: bool) -> Write[Item]:
    actions: list[store.Action] = [Gate.admin.set(admin), Gate.barred.set(suspended)]
    if suspended:  # Or lifting the suspension would revive the old tokens.
        actions += [Gate.epoch.add(1), Gate.epoch_began_at.set(clock.now())]
    return store.update(Gate.key(user_id), *actions, when=None)
