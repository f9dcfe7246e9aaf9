from kithly.platform.http import problems
from kithly.platform.http.endpoint import DEFAULT_ROUTE
from kithly_functions.http import Auth, Request, endpoint


@endpoint(DEFAULT_ROUTE, auth=Auth.IGNORED, status=204, limit=None)
def handler(request: Request) -> None:
    # Preflights land here. The gateway adds its CORS headers, but a browser also wants a 2xx.
    if "access-control-request-method" not in request.headers:
        raise problems.not_found("route")
