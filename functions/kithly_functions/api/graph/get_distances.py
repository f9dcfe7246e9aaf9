from typing import Annotated

from pydantic import Field

from kithly.graph import distance
from kithly.graph.items import Via
from kithly.http.endpoint import endpoint
from kithly.http.inputs import comma_separated
from kithly.http.request import Request

Targets = Annotated[
    list[str],
    comma_separated,
    Field(max_length=20, description="Up to 20 ids, `@usernames` or `ext:` ids, with commas."),
]


@endpoint("GET /v1/me/distances")
def handler(request: Request, to: Targets, via: Via = "follows") -> distance.Distances:
    """Find how far you are from several users

    Looks up to 3 steps out. Users who are absent or hidden are left out.
    """
    return distance.to_many(request, via, to)
