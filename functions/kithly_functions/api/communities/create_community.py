from kithly.communities import founding
from kithly.communities.items import About, Community, CommunityClaim, Member, Membership
from kithly.communities.views import CommunityView
from kithly.http.endpoint import endpoint
from kithly.http.items import IdempotencyClaim
from kithly.http.request import Request


@endpoint(
    "POST /v1/communities",
    refuses=[409],
    writes=[Community, About, CommunityClaim, Membership, Member, IdempotencyClaim],
)
def handler(request: Request, body: founding.NewCommunity) -> CommunityView:
    """Create a community

    You become its owner. Its name is unique whatever the letter case, and cannot change.
    """
    return founding.create_community(request, body)
