from typing import Annotated

from pydantic import Field

from kithly.features.graph import distance
from kithly.model import Via
from kithly.platform.http.inputs import comma_separated
from kithly_functions.http import Request, endpoint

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
