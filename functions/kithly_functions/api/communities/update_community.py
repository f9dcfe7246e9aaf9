from kithly.communities import editing, lookup
from kithly.communities.items import About, Community, LogEntry
from kithly.communities.views import CommunityView
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("PATCH /v1/communities/{name}", refuses=[403], writes=[Community, About, LogEntry])
def handler(
    request: Request, name: lookup.CommunityRef, body: editing.CommunityChange
) -> CommunityView:
    """Change a community

    Moderators change its description and rules. Owners can make it private, which is for good.
    """
    return editing.edit(request.viewer, lookup.required_id(name), body)
