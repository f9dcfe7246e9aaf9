"""Creating and changing profiles, with the claims that keep their names unique."""

from collections.abc import Mapping, Sequence
from typing import Any

from kithly import clock, ids, store
from kithly.accounts.items import Claim, EmailClaim, ExternalIdClaim, Profile, UsernameClaim
from kithly.http import problems
from kithly.store import Item, Key, Write

_CLAIMED: dict[type[Claim], str] = {
    UsernameClaim: "username",
    EmailClaim: "email",
    ExternalIdClaim: "external_id",
}


def new_profile(username: str, **fields: Any) -> Profile:
    return Profile.key(ids.new_id()).new(username=username, created_at=clock.now(), **fields)


def creation(profile: Profile) -> list[Write[Item]]:
    """The writes that create an account. Commit them with `commit_claims`."""
    claims = [
        claim(model.key(value), profile.id)
        for model, field in _CLAIMED.items()
        if (value := getattr(profile, field))
    ]
    return [*claims, store.put(profile, store.absent())]


def claim(key: Key[Claim], user_id: str) -> Write[Item]:
    return store.put(key.new(user_id=user_id), store.absent())


def commit_claims(writes: Sequence[Write[Item]]) -> None:
    """Commits the writes, or raises 409 naming what is taken."""
    try:
        store.commit(*writes)
    except store.ConditionFailed as failure:
        model = writes[failure.positions[0]].key.model
        if not issubclass(model, Claim):
            raise
        field = _CLAIMED[model]
        detail = f"That {field.replace('_', ' ')} is taken."
        raise problems.conflict(f"{field}_taken", detail) from None


def current(user_id: str) -> Profile:
    profile = store.get(Profile.key(user_id))
    if profile is None or profile.deleted:
        raise problems.not_found("user")
    return profile


def change(user_id: str, changes: Mapping[str, Any]) -> Profile:
    """Sets the given attributes; None removes one. A username given up is free again."""
    profile = current(user_id)
    if not changes:
        return profile
    actions = [getattr(Profile, name).set(value) for name, value in changes.items()]
    as_read = (Profile.username == profile.username) & store.unset(Profile.deleted)
    writes: list[Write[Item]] = [store.update(profile.own_key, *actions, when=as_read)]
    old_name = UsernameClaim.key(profile.username)
    if (new_name := UsernameClaim.key(changes.get("username", profile.username))) != old_name:
        writes = [claim(new_name, user_id), store.delete(old_name), *writes]
    commit_claims(writes)
    for name, value in changes.items():
        setattr(profile, name, value)
    return profile
