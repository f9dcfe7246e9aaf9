from kithly.communities import editing, lookup
from kithly.communities.items import About, Community, CommunityClaim
from kithly.http.endpoint import endpoint
from kithly.http.request import Request


@endpoint("DELETE /v1/communities/{name}", refuses=[403], writes=[Community, About, CommunityClaim])
def handler(request: Request, name: lookup.CommunityRef) -> None:
    """Delete a community

    For its owners. Its posts and comments go with it, and its name is free again.
    """
    editing.delete(request.viewer, lookup.required_id(name))
