"""Taking a deleted account out of its communities, and passing on those that it alone owned."""

from kithly import store
from kithly.accounts.items import Profile
from kithly.communities import editing, log, memberships
from kithly.communities.items import MEMBERS, Community, Member, Membership, Submission
from kithly.http.request import Viewer
from kithly.store import races

_SITE = Viewer(None, lambda: True)
_CANDIDATES = 100
"""From each roll."""


@races.retried
def leave(membership: Membership, *, insist: bool) -> None:
    """A sole owner with no heir stays until told to `insist`, since the rolls may be behind."""
    user_id, key = membership.user_id, Community.key(membership.community_id)
    community = store.get(key)
    if community is None or user_id not in community.owner_ids:
        store.commit(store.delete(membership.own_key))
        return
    owner_ids = set(community.owner_ids)
    if owner_ids == {user_id} and not community.deleted:
        if heir := _heir(community.id):
            _make_owner(heir)
            owner_ids.add(heir.user_id)
        elif not insist:
            return
        elif _is_deserted(community.id):
            editing.delete(_SITE, community.id)
    store.commit(
        store.delete(membership.own_key),
        store.update(
            key, Community.owner_ids.delete({user_id}), when=Community.owner_ids == owner_ids
        ),
    )


def _heir(community_id: str) -> Membership | None:
    """Of the highest rank, and within it of the longest standing."""
    listed = {*_roll(community_id, "moderator"), *_roll(community_id, "member")}
    active = (each for each in store.get_many(map(Profile.key, listed)).values() if each.active)
    found = store.get_many(Membership.key(profile.id, community_id) for profile in active).values()
    return min(
        (membership for membership in found if membership.role in MEMBERS),
        key=lambda one: (-MEMBERS.index(one.role), one.since, one.user_id),
        default=None,
    )


def _make_owner(heir: Membership) -> None:
    if heir.role != "owner":
        logged = log.record(_SITE, heir.community_id, "make_owner", user_id=heir.user_id)
        is_living = store.check(Profile.key(heir.user_id), store.unset(Profile.deleted))
        memberships.change_role(heir.own_key, heir, "owner", logged, is_living)


def _is_deserted(community_id: str) -> bool:
    """Whether deleting it takes nothing from anyone else. A suspended member may come back."""
    members = store.get_many(map(Profile.key, _roll(community_id, "member"))).values()
    has_posts = store.query(Submission, community_id, limit=1).items
    return not has_posts and all(member.deleted for member in members)


def _roll(community_id: str, role: str) -> list[str]:
    rows = store.query(Member, community_id, prefix=Member.roll(role), limit=_CANDIDATES)
    return [line.user_id for line in rows.items]
