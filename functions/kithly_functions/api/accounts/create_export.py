from kithly.accounts import lookup
from kithly.bucket import EXPORTS
from kithly.exports import ordering
from kithly.exports.items import Export
from kithly.exports.views import ExportView
from kithly.http.endpoint import endpoint
from kithly.http.items import IdempotencyClaim
from kithly.http.request import Request
from kithly.runtime.access import read_files


@endpoint(
    "POST /v1/users/{user}/exports",
    refuses=[403],
    writes=[Export, IdempotencyClaim],
    also=read_files(EXPORTS),
)
def handler(request: Request, user: lookup.UserRef) -> ExportView:
    """Export an account

    For that user, and for admins. It is made in the background: ask for it by its id until it is
    `ready`. An account can be exported 3 times a day.
    """
    return ordering.create(request, lookup.required_id(user))
