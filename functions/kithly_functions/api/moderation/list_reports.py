from kithly.communities import reports
from kithly.communities.items import ReportStatus
from kithly.communities.lookup import CommunityRef
from kithly.http.endpoint import endpoint
from kithly.http.paging import Page
from kithly.http.request import Request


@endpoint("GET /v1/reports", refuses=[403, 404])
def handler(
    request: Request,
    page: Page,
    community: CommunityRef | None = None,
    status: ReportStatus = "open",
) -> reports.ReportList:
    """Read the queue of reports

    Newest first. Moderators name their `community`; without one, admins get every report.
    """
    return reports.read_queue(request.viewer, community, status, page)
