"""The accounts behind OIDC tokens and the `Kithly-User` header, as every endpoint needs them."""

from kithly.features.accounts.items import ExternalIdClaim, UsernameClaim
from kithly.model import Profile
from kithly.platform import store
from kithly.platform.runtime.access import Grant

_CREATED = (ExternalIdClaim, Profile, UsernameClaim)
grant = Grant(("dynamodb:PutItem",), "table", tuple(f"{each.PARTITION}#" for each in _CREATED))


def find_or_create(
    subject: str, username: str | None, display_name: str | None, signed_in_at: int
) -> str:
    from kithly.features.accounts import external  # Here, so that only OIDC requests pay for it.

    return external.user_id(subject, username, display_name, signed_in_at)


def find(reference: str) -> str | None:
    from kithly.features.accounts import lookup  # Here, so that only such requests pay for it.

    return lookup.user_id(reference)


def is_deleted(user_id: str) -> bool:
    profile = store.get(Profile.key(user_id))
    return profile is None or profile.deleted
