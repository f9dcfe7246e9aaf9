from kithly.features.reports import filing
from kithly.features.reports.items import HeldFile, Report, Snapshot
from kithly.features.reports.views import ReportView
from kithly.platform.http.items import IdempotencyClaim
from kithly_functions.http import Request, endpoint


@endpoint(
    "POST /v1/reports",
    tag="moderation",
    refuses=[404],
    writes=[Report, Snapshot, HeldFile, IdempotencyClaim],
)
def handler(request: Request, body: filing.NewReport) -> ReportView:
    """Report a post or a user

    It goes to the admins, and to the moderators of the post's community. A block is no obstacle.
    """
    return filing.create_report(request, body)
