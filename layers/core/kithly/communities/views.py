"""How communities are shown."""

from collections.abc import Sequence
from datetime import datetime

from pydantic import Field

from kithly import clock, visibility
from kithly.accounts.views import Card, card
from kithly.communities import lookup
from kithly.communities.items import About, Community, Role
from kithly.http.paging import Listing
from kithly.http.schema import View
from kithly.scene import Scene


class CommunityCounts(View):
    members: int
    posts: int


class Standing(View):
    role: Role | None = Field(description="Null for an outsider.")


class CommunityView(View):
    id: str
    name: str
    description: str
    rules: str
    private: bool
    created_at: datetime
    counts: CommunityCounts
    viewer: Standing


class CommunityList(Listing[CommunityView]):
    pass


def load(scene: Scene, community_ids: Sequence[str]) -> list[Community]:
    """Loads all that `render` needs, and returns the communities that still exist."""
    scene.load(communities=community_ids, also=map(About.key, community_ids))
    return [each for each in map(scene.community, community_ids) if each and not each.deleted]


def render(scene: Scene, community: Community) -> CommunityView:
    about = scene.get(About.key(community.id)) or About()
    return CommunityView(
        id=community.id,
        name=community.name,
        description=about.description,
        rules=about.rules,
        private=community.private,
        created_at=clock.to_datetime(community.created_at),
        counts=CommunityCounts.model_validate(community, from_attributes=True),
        viewer=Standing(role=scene.role(community.id)),
    )


def read_community(scene: Scene, community_id: str) -> CommunityView:
    load(scene, [community_id])
    return render(scene, lookup.existing(scene, community_id))


def community_list(scene: Scene, community_ids: Sequence[str], cursor: str | None) -> CommunityList:
    shown = [render(scene, community) for community in load(scene, community_ids)]
    return CommunityList(items=shown, next_cursor=cursor)


def card_in(scene: Scene, user_id: str | None, community_id: str | None) -> Card | None:
    """A user as the viewer sees them in this community: None where hidden."""
    profile = scene.profile(user_id) if user_id else None
    if profile and visibility.can_see_user_in(scene, profile.id, community_id):
        return card(profile)
    return None
