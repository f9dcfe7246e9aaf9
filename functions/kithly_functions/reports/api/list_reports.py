from kithly.features.communities.lookup import CommunityRef
from kithly.features.reports import queues
from kithly.features.reports.items import ReportStatus
from kithly.features.reports.views import ReportList
from kithly_functions.http import Page, Request, endpoint


@endpoint("GET /v1/reports", tag="moderation", refuses=[403, 404])
def handler(
    request: Request,
    page: Page,
    community: CommunityRef | None = None,
    status: ReportStatus = "open",
) -> ReportList:
    """Read the queue of reports

    Newest first. Moderators name their `community`; without one, admins get every report.
    """
    return queues.read_queue(request.viewer, community, status, page)
