from kithly.features.communities import log, lookup
from kithly_functions.http import Page, Request, endpoint


@endpoint("GET /v1/communities/{name}/log", tag="moderation", refuses=[403])
def handler(request: Request, name: lookup.CommunityRef, page: Page) -> log.Log:
    """Read a community's moderation log

    For moderators. Newest first.
    """
    return log.read_log(request.viewer, lookup.required_id(name), page)
