"""Finds the user that a `{user}` value names."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from kithly import ids, store, visibility
from kithly.accounts.items import Claim, ExternalIdClaim, Profile, UsernameClaim
from kithly.http import problems
from kithly.scene import Scene

USERNAME_PATTERN = "[A-Za-z0-9_]{3,30}"
MAX_EXTERNAL_ID_LENGTH = 255

UserRef = Annotated[
    str, Field(description="An id, `@username` or `ext:<external id>`.", examples=["@ada"])
]


def user_ids(references: Iterable[str]) -> dict[str, str]:
    """The id behind each reference. An id is taken on trust; other unknowns are left out."""
    references = list(references)
    keys = {reference: key for reference in references if (key := _claim_key(reference))}
    claims = store.get_many(keys.values())
    named = {reference: claims[key].user_id for reference, key in keys.items() if key in claims}
    return {reference: reference for reference in references if ids.is_id(reference)} | named


def user_id(reference: str) -> str | None:
    return user_ids([reference]).get(reference)


def required_id(reference: str) -> str:
    if found := user_id(reference):
        return found
    raise problems.not_found("user")


def visible_profile(scene: Scene, user_id: str) -> Profile:
    """Loads a profile that the viewer may see, or raises 404."""
    profile = scene.load(users=[user_id]).profile(user_id)
    if profile is None or not visibility.can_see_user(scene, user_id):
        raise problems.not_found("user")
    return profile


def _claim_key(reference: str) -> store.Key[Claim] | None:
    if re.fullmatch(f"@{USERNAME_PATTERN}", reference):
        return UsernameClaim.key(reference[1:])
    external_id = reference.removeprefix("ext:")
    if external_id != reference and 0 < len(external_id) <= MAX_EXTERNAL_ID_LENGTH:
        return ExternalIdClaim.key(external_id)
    return None
