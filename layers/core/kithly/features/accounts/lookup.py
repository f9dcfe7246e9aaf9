"""Finds the user that a `{user}` value names."""

import re
from base64 import b64decode
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from kithly.features.accounts.items import Claim, ExternalIdClaim, UsernameClaim
from kithly.model import Profile
from kithly.platform import ids, store
from kithly.platform.http import problems
from kithly.platform.http.request import current_viewer
from kithly.platform.http.schema import matching
from kithly.reading import ViewerLoader, visibility
from kithly.settings import settings

USERNAME_PATTERN = "[A-Za-z0-9_]{3,30}"
NAME_RULE = matching(
    USERNAME_PATTERN, "must be 3 to 30 English letters, digits or underscores, with no spaces"
)
MAX_EXTERNAL_ID_LENGTH = 255

UserRef = Annotated[
    str,
    Field(
        description="An id or `@username`; for admins and that user, also `ext:<external id>`.",
        examples=["@ada"],
    ),
]


def user_ids(references: Iterable[str]) -> dict[str, str]:
    """The id behind each reference. An id is taken on trust; other unknowns are left out."""
    references = list(references)
    keys = {reference: key for reference in references if (key := _claim_key(reference))}
    claims = store.get_many(keys.values())
    found = {reference: claims[key] for reference, key in keys.items() if key in claims}
    named = {reference: claim.user_id for reference, claim in found.items() if _may_use(claim)}
    return {reference: reference for reference in references if ids.is_id(reference)} | named


def user_id(reference: str) -> str | None:
    return user_ids([reference]).get(reference)


def required_id(reference: str) -> str:
    if found := user_id(reference):
        return found
    raise problems.not_found("user")


def visible_profile(loader: ViewerLoader, user_id: str) -> Profile:
    """Loads a profile that the viewer may see, or raises 404."""
    profile = loader.load(users=[user_id]).profile(user_id)
    if profile is None or not visibility.can_see_user(loader, user_id):
        raise problems.not_found("user")
    return profile


def external_id_in(reference: str) -> str | None:
    """`ext:<id>`, or `ext64:` and the id in URL-safe base64, for one that a path cannot hold."""
    form, _, external_id = reference.partition(":")
    if form == "ext64":
        try:
            padded = external_id.rstrip("=") + "=" * (-len(external_id.rstrip("=")) % 4)
            external_id = b64decode(padded, "-_", validate=True).decode()
        except ValueError:
            return None
    elif form != "ext":
        return None
    return external_id if 0 < len(external_id) <= MAX_EXTERNAL_ID_LENGTH else None


def _may_use(claim: Claim) -> bool:
    """An external id is often an email or a staff number, which would unmask a pseudonym."""
    if not isinstance(claim, ExternalIdClaim) or settings().public_external_ids:
        return True
    viewer = current_viewer.get()
    return viewer is None or viewer.id == claim.user_id or viewer.is_admin()


def _claim_key(reference: str) -> store.Key[Claim] | None:
    if re.fullmatch(f"@{USERNAME_PATTERN}", reference):
        return UsernameClaim.key(reference[1:])
    external_id = external_id_in(reference)
    return ExternalIdClaim.key(external_id) if external_id else None
