from kithly.http import problems
from kithly.http.endpoint import DEFAULT_ROUTE, Auth, endpoint


@endpoint(DEFAULT_ROUTE, auth=Auth.IGNORED, limit=None)
def handler() -> None:
    raise problems.not_found("route")
