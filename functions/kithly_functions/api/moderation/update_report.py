from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.http.schema import Body
from kithly.reports import queues
from kithly.reports.items import Report, ReportStatus, Snapshot
from kithly.reports.views import ReportView


class Verdict(Body):
    status: ReportStatus


@endpoint("PATCH /v1/reports/{id}", refuses=[403], writes=[Report, Snapshot])
def handler(request: Request, id: str, body: Verdict) -> ReportView:
    """Resolve a report

    This only files it: removing, banning and suspending are calls of their own.
    """
    return queues.resolve(request.viewer, id, body.status)
