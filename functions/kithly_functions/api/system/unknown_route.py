from kithly.http import problems
from kithly.http.endpoint import DEFAULT_ROUTE, Auth, endpoint
from kithly.http.request import Request


@endpoint(DEFAULT_ROUTE, auth=Auth.IGNORED, status=204, limit=None)
def handler(request: Request) -> None:
    # Preflights land here. The gateway adds its CORS headers, but a browser also wants a 2xx.
    if "access-control-request-method" not in request.headers:
        raise problems.not_found("route")
