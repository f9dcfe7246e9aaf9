from kithly.features.communities import lookup, memberships
from kithly.features.communities.views import Standing
from kithly.model import Membership
from kithly_functions.http import Request, endpoint


@endpoint("PUT /v1/communities/{name}/membership", refuses=[403], writes=[Membership])
def handler(request: Request, name: lookup.CommunityRef) -> Standing:
    """Join a community

    A private one gets a request instead. You can be in up to 500.
    """
    return memberships.join(request, lookup.required_id(name))
