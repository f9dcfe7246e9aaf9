from kithly.communities import log, lookup
from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request


@endpoint("GET /v1/communities/{name}/log", refuses=[403])
def handler(request: Request, name: lookup.CommunityRef, page: Page) -> log.Log:
    """Read a community's moderation log

    For moderators. Newest first.
    """
    return log.read_log(request.viewer, lookup.required_id(name), page)
