"""Creating a community."""

from kithly.features.accounts.lookup import visible_profile
from kithly.features.communities import fields, memberships, views
from kithly.features.communities.items import About, CommunityClaim, Member
from kithly.model import Community, Membership
from kithly.platform import clock, ids, store
from kithly.platform.http import Request, app_data, problems
from kithly.platform.http.app_data import AppDataBody
from kithly.platform.http.idempotency import Creation, create_once
from kithly.platform.parallel import together
from kithly.reading import ViewerLoader


class NewCommunity(AppDataBody):
    name: fields.Name
    description: fields.Description = ""
    rules: fields.Rules = ""
    private: bool = False


def create_community(request: Request, body: NewCommunity) -> views.CommunityView:
    loader = ViewerLoader(request.viewer, fresh=True)
    try:
        community_id = create_once(request, body, lambda: _plan(loader, request.user_id, body))
    except store.ConditionFailed:
        raise problems.conflict("name_taken", "That name is taken.") from None
    return views.read_community(loader, community_id)


def _plan(loader: ViewerLoader, owner_id: str, body: NewCommunity) -> Creation:
    _, joined = together(
        lambda: visible_profile(loader, owner_id), lambda: memberships.count_joined(owner_id)
    )
    memberships.require_room(joined)
    now = clock.now()
    community = Community.key(ids.new_id()).new(
        name=body.name, private=body.private, created_at=now, owner_ids={owner_id}, members=1
    )
    membership = Membership.key(owner_id, community.id).new(role="owner", since=now)
    items = [
        community,
        About.key(community.id).new(
            **body.model_dump(include={"description", "rules", *app_data.FIELDS})
        ),
        membership,
        # Counted here, so that a new community is never seen without a member.
        *(key.new(role="owner") for key in Member.keys_for(membership)),
    ]
    loader.add(items)
    claim = CommunityClaim.key(body.name).new(community_id=community.id)
    free = store.absent() | CommunityClaim.expires_at.exists()
    return Creation(community.id, [store.put(claim, free), *map(store.put, items)])
