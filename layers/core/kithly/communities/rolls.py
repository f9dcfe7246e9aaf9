"""Who is in a community, and which communities someone is in."""

from functools import partial

from kithly import store, visibility
from kithly.communities import lookup, views
from kithly.communities.items import MEMBERS, Member, Membership, Role
from kithly.graph import people
from kithly.graph.views import RelatedCard, related_card
from kithly.http.paging import Listing, Page
from kithly.http.request import Request, Viewer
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
    lines = people.read_page(
        scene,
        page,
        partial(store.query, Member, community_id, prefix=roll, descending=role == "requested"),
        lambda user_id: visibility.can_see_user_in(scene, user_id, community_id),
        stands=lambda line: role in (None, line.role),
        require_access=lambda: require_access(scene, community_id),
    )
    shown = [
        MemberCard(**dict(related_card(scene, line.user_id)), role=line.role)
        for line in lines.items
    ]
    return MemberList(items=shown, next_cursor=page.cursor_at(lines.stopped_at))


def own_communities(request: Request, role: Role | None, page: Page) -> views.CommunityList:
    wanted = Membership.role == role if role else Membership.role.is_in(*MEMBERS)
    memberships, cursor = page.read(Membership, request.user_id, where=wanted)
    scene = Scene(request.viewer)
    scene.add(memberships)
    return views.community_list(scene, [each.community_id for each in memberships], cursor)
