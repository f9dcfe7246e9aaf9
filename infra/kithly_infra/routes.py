"""The gateway's routes, deployed and locally."""

from kithly.platform.http.endpoint import Declaration


def routes_of(declared: Declaration) -> list[str]:
    """API Gateway gives a GET route no HEAD of its own accord, and uptime checks send HEAD."""
    head = [f"HEAD {declared.path}"] if declared.method == "GET" else []
    return [declared.route, *head]
