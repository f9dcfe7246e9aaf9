from kithly.communities import reports
from kithly.communities.items import Report
from kithly.http.endpoint import endpoint
from kithly.http.items import IdempotencyClaim
from kithly.http.request import Request


@endpoint("POST /v1/reports", refuses=[404], writes=[Report, IdempotencyClaim])
def handler(request: Request, body: reports.NewReport) -> reports.ReportView:
    """Report a post or a user

    It goes to the admins, and to the moderators of the post's community. A block is no obstacle.
    """
    return reports.create_report(request, body)
