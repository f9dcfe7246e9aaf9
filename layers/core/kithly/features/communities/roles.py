"""What moderators and owners do to other people's memberships."""

from typing import Literal

from kithly.features.communities import log, lookup, memberships
from kithly.features.communities.items import LoggedAction
from kithly.features.communities.views import Standing
from kithly.model import MODERATORS, Membership
from kithly.platform.http import Viewer, problems
from kithly.platform.store import Key, races
from kithly.reading import ViewerLoader, visibility

GivenRole = Literal["member", "moderator", "owner", "banned"]

_GIVING: dict[GivenRole, LoggedAction] = {
    "member": "make_member",
    "moderator": "make_moderator",
    "owner": "make_owner",
    "banned": "ban",
}
_ENDING: dict[str, LoggedAction] = {"requested": "decline", "banned": "unban"}


@races.retried
def give_role(viewer: Viewer, community_id: str, user_id: str, role: GivenRole) -> Standing:
    loader, key, before = _load(viewer, community_id, user_id)
    was = before.role if before else None
    lookup.moderated(loader, community_id)
    if not visibility.can_see_user_in(loader, user_id, community_id):
        raise problems.not_found("user")
    if role == was:
        return Standing(role=role)
    if user_id == viewer.id and role == "banned":
        raise problems.invalid("user", "must be someone else", "oneself")
    if role in MODERATORS or (was in MODERATORS and user_id != viewer.id):
        lookup.require_owner(loader, community_id)
    if role != "banned" and was is None and viewer.has_service_key and viewer.id is None:
        memberships.require_room(memberships.count_joined(user_id))
    elif role != "banned" and was in (None, "banned"):
        detail = "They must first join, or ask to. If they are banned, remove the ban first."
        raise problems.conflict("not_a_member", detail)
    action = "approve" if (was, role) == ("requested", "member") else _GIVING[role]
    logged = log.record(viewer, community_id, action, user_id=user_id)
    memberships.change_role(key, before, role, logged)
    return Standing(role=role)


@races.retried
def end_role(viewer: Viewer, community_id: str, user_id: str) -> None:
    """Declines a request, expels a member or lifts a ban."""
    loader, key, before = _load(viewer, community_id, user_id)
    if user_id == viewer.id and not (before and before.role == "banned"):
        lookup.existing(loader, community_id)
        memberships.leave(user_id, community_id)
        return
    lookup.moderated(loader, community_id)
    if before is None:
        return
    if before.role in MODERATORS:
        lookup.require_owner(loader, community_id)
    logged = log.record(viewer, community_id, _ENDING.get(before.role, "expel"), user_id=user_id)
    memberships.change_role(key, before, None, logged)


def _load(
    viewer: Viewer, community_id: str, user_id: str
) -> tuple[ViewerLoader, Key[Membership], Membership | None]:
    loader, key = ViewerLoader(viewer, fresh=True), Membership.key(user_id, community_id)
    loader.load(communities=[community_id], users=[user_id], also=[key])
    return loader, key, loader.get(key)
