from kithly.features.reports import queues
from kithly.features.reports.items import Report, ReportStatus, Snapshot
from kithly.features.reports.views import ReportView
from kithly_functions.http import Body, Request, endpoint


class Verdict(Body):
    status: ReportStatus


@endpoint("PATCH /v1/reports/{id}", tag="moderation", refuses=[403], writes=[Report, Snapshot])
def handler(request: Request, id: str, body: Verdict) -> ReportView:
    """Resolve a report

    This only files it: removing, banning and suspending are calls of their own.
    """
    return queues.resolve(request.viewer, id, body.status)
