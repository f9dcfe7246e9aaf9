from kithly.bucket import EXPORTS
from kithly.exports import ordering
from kithly.exports.views import ExportView
from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.runtime.access import read_files


@endpoint("GET /v1/exports/{id}", also=read_files(EXPORTS))
def handler(request: Request, id: str) -> ExportView:
    """Get an export

    For its user, and for admins, until it expires after 7 days.
    """
    return ordering.read(request.viewer, id)
