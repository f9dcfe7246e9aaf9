"""Who is in a community, and which communities someone is in."""

from kithly import visibility
from kithly.communities import lookup, views
from kithly.communities.items import MEMBERS, Member, Membership, Role
from kithly.graph.views import RelatedCard, related_card
from kithly.http.paging import Listing, Page
from kithly.http.request import Request, Viewer
from kithly.parallel import together
from kithly.scene import Scene


class MemberCard(RelatedCard):
    role: Role


class MemberList(Listing[MemberCard]):
    pass


def members(viewer: Viewer, community_id: str, role: Role | None, page: Page) -> MemberList:
    """Those with exactly this role, or with none given, members of every rank."""
    scene = Scene(viewer)
    require_access = lookup.readable if role in (None, *MEMBERS) else lookup.moderated
    roll = Member.roll(role or "member")
    _, (lines, cursor) = together(
        lambda: require_access(scene, community_id),
        lambda: page.read(Member, community_id, prefix=roll, descending=role == "requested"),
    )
    lines = [line for line in lines if role in (None, line.role)]
    scene.load(relationships=[line.user_id for line in lines])
    shown = [
        MemberCard(**dict(related_card(scene, line.user_id)), role=line.role)
        for line in lines
        if visibility.can_see_user_in(scene, line.user_id, community_id)
    ]
    return MemberList(items=shown, next_cursor=cursor)


def own_communities(request: Request, role: Role | None, page: Page) -> views.CommunityList:
    wanted = Membership.role == role if role else Membership.role.is_in(*MEMBERS)
    memberships, cursor = page.read(Membership, request.user_id, where=wanted)
    scene = Scene(request.viewer)
    scene.add(memberships)
    return views.community_list(scene, [each.community_id for each in memberships], cursor)
