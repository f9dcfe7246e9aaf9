from kithly.communities.lookup import CommunityRef
from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.reports import queues
from kithly.reports.items import ReportStatus
from kithly.reports.views import ReportList


@endpoint("GET /v1/reports", refuses=[403, 404])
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
