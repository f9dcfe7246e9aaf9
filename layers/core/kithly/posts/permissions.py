"""What it takes to write, beyond being able to see. The scene must already hold the items."""

from kithly import visibility
from kithly.communities.items import MEMBERS
from kithly.http import problems
from kithly.scene import Scene


def require_voice(scene: Scene, community_id: str | None, *, as_member: bool = False) -> None:
    """Voting, commenting and editing in a community need access. Posting needs membership."""
    if community_id is None:
        return
    role = scene.role(community_id)
    if role == "banned":
        raise problems.forbidden("banned", "You are banned from this community.")
    if not (role in MEMBERS if as_member else visibility.can_read_community(scene, community_id)):
        raise problems.forbidden("not_a_member", "Only members of this community may do this.")


def require_public(scene: Scene, post_id: str) -> None:
    if not visibility.is_public(scene, post_id):
        raise problems.forbidden(
            "not_public", "Only what everyone can see can be reposted or quoted."
        )
