from typing import Literal

from kithly import store
from kithly.http.endpoint import Auth, endpoint
from kithly.http.items import Gate
from kithly.http.schema import View
from kithly.runtime.access import Grant


class Health(View):
    status: Literal["ok"]


@endpoint(
    "GET /v1/health",
    auth=Auth.IGNORED,
    limit=None,
    refuses=[503],
    also=[Grant(("dynamodb:GetItem",), "table", within=(f"{Gate.PARTITION}#",))],
)
def handler() -> Health:
    """Check that the API can reach its table"""
    store.get(Gate.key("health"), consistent=False)
    return Health(status="ok")
