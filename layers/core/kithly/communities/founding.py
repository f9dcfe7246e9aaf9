"""Creating a community."""

from kithly import clock, ids, store
from kithly.accounts.lookup import visible_profile
from kithly.communities import fields, memberships, views
from kithly.communities.items import About, Community, CommunityClaim, Member, Membership
from kithly.http import problems
from kithly.http.idempotency import Creation, create_once
from kithly.http.request import Request
from kithly.http.schema import Body
from kithly.parallel import together
from kithly.scene import Scene


class NewCommunity(Body):
    name: fields.Name
    description: fields.Description = ""
    rules: fields.Rules = ""
    private: bool = False


def create_community(request: Request, body: NewCommunity) -> views.CommunityView:
    scene = Scene(request.viewer, fresh=True)
    try:
        community_id = create_once(request, body, lambda: _plan(scene, request.user_id, body))
    except store.ConditionFailed:
        raise problems.conflict("name_taken", "That name is taken.") from None
    return views.read_community(scene, community_id)


def _plan(scene: Scene, owner_id: str, body: NewCommunity) -> Creation:
    _, joined = together(
        lambda: visible_profile(scene, owner_id), lambda: memberships.count_joined(owner_id)
    )
    memberships.require_room(joined)
    now = clock.now()
    community = Community.key(ids.new_id()).new(
        name=body.name, private=body.private, created_at=now, owner_ids={owner_id}, members=1
    )
    membership = Membership.key(owner_id, community.id).new(role="owner", since=now)
    items = [
        community,
        About.key(community.id).new(description=body.description, rules=body.rules),
        membership,
        # Counted here, so that a new community is never seen without a member.
        *(key.new(role="owner") for key in Member.keys_for(membership)),
    ]
    scene.add(items)
    claim = CommunityClaim.key(body.name).new(community_id=community.id)
    free = store.absent() | CommunityClaim.expires_at.exists()
    return Creation(community.id, [store.put(claim, free), *map(store.put, items)])
