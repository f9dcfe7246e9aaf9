"""Users who belong to the team's own system, and are known here by its id for them."""

from collections.abc import Mapping
from typing import Any

from kithly import store
from kithly.accounts import profiles, usernames
from kithly.accounts.items import ExternalIdClaim, Profile
from kithly.accounts.lookup import MAX_EXTERNAL_ID_LENGTH
from kithly.http import problems
from kithly.store import cache

ID_RULE = f"must be 1 to {MAX_EXTERNAL_ID_LENGTH} printable characters"

_ATTEMPTS = 4


def is_valid_id(external_id: str) -> bool:
    return 0 < len(external_id) <= MAX_EXTERNAL_ID_LENGTH and external_id.isprintable()


def user_id(external_id: str, preferred_username: str | None) -> str:
    """Creates the user on first use. A deleted user keeps their claim, so is never made again."""
    if not is_valid_id(external_id):
        raise problems.unauthorized("token_invalid", f"The token's `sub` {ID_RULE}.")
    key = ExternalIdClaim.key(external_id)
    if claim := cache.get_recent([key]).get(key):
        return claim.user_id
    return _find_or_create(external_id, preferred_username or external_id, {})[0]


def provision(external_id: str, fields: Mapping[str, Any]) -> Profile:
    """Creates the user with these attributes, or sets them."""
    found_id, created = _find_or_create(external_id, external_id, fields)
    if created:
        return created
    if (profile := store.get(Profile.key(found_id))) is None or profile.deleted:
        raise problems.conflict("account_deleted", "That external id's account was deleted.")
    return profiles.change(found_id, fields)


def _find_or_create(
    external_id: str, label: str, fields: Mapping[str, Any]
) -> tuple[str, Profile | None]:
    """The user's id, and their profile if this call made it."""
    key = ExternalIdClaim.key(external_id)
    for _ in range(_ATTEMPTS):
        if claim := store.get(key):
            return claim.user_id, None
        username = fields.get("username") or usernames.free_for([label])[label]
        profile = profiles.new_profile(**{**fields, "username": username}, external_id=external_id)
        try:
            profiles.commit_claims(profiles.creation(profile))
        except profiles.Taken as taken:
            # A twin of this request takes the same names, so its win is no conflict.
            if taken.field in fields and store.get(key) is None:
                raise
        else:
            return profile.id, profile
    raise problems.busy()
