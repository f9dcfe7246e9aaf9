"""Finds or creates the user behind each label."""

from collections.abc import Iterable, Sequence

from kithly.features.accounts import profiles, usernames
from kithly.features.accounts.items import ErasedExternalId, ExternalIdClaim
from kithly.model import Profile
from kithly.platform import store
from kithly.platform.parallel import chunks
from kithly_cli.app import Steps

_USERS_PER_TRANSACTION = 33


def existing(labels: Iterable[str]) -> dict[str, Profile]:
    """By label. A deleted account's is among them."""
    keys = {label: ExternalIdClaim.key(label) for label in labels}
    claims = store.get_many(keys.values())
    owners = {
        label: Profile.key(claims[key].user_id) for label, key in keys.items() if key in claims
    }
    found = store.get_many(owners.values())
    return {label: found[key] for label, key in owners.items() if key in found}


def ensure(labels: Iterable[str]) -> tuple[dict[str, str], int]:
    """The id for each label but those of deleted accounts, and how many users are new."""
    distinct = list(dict.fromkeys(labels))
    user_ids: dict[str, str] = {}
    created = 0
    with Steps("Users", len(distinct)) as steps:
        for chunk in chunks(distinct, _USERS_PER_TRANSACTION):
            found, new = _ensure_some(chunk)
            user_ids |= found
            created += new
            steps.advance(len(chunk))
    return user_ids, created


def _ensure_some(labels: Sequence[str]) -> tuple[dict[str, str], int]:
    while True:
        claims = store.get_many(map(ExternalIdClaim.key, labels))
        known = store.get_many(Profile.key(claim.user_id) for claim in claims.values()).values()
        unknown = [label for label in labels if ExternalIdClaim.key(label) not in claims]
        erased = store.get_many(map(ErasedExternalId.key, unknown))
        unknown = [label for label in unknown if ErasedExternalId.key(label) not in erased]
        new = [
            profiles.new_profile(username, external_id=label)
            for label, username in usernames.free_for(unknown).items()
        ]
        if store.try_commit(*(write for profile in new for write in profiles.creation(profile))):
            living = (profile for profile in (*known, *new) if not profile.deleted)
            return {profile.external_id: profile.id for profile in living}, len(new)
