from kithly.http.endpoint import endpoint
from kithly.http.items import IdempotencyClaim
from kithly.http.request import Request
from kithly.reports import filing
from kithly.reports.items import HeldFile, Report, Snapshot
from kithly.reports.views import ReportView


@endpoint("POST /v1/reports", refuses=[404], writes=[Report, Snapshot, HeldFile, IdempotencyClaim])
def handler(request: Request, body: filing.NewReport) -> ReportView:
    """Report a post or a user

    It goes to the admins, and to the moderators of the post's community. A block is no obstacle.
    """
    return filing.create_report(request, body)
