from typing import Annotated

from pydantic import Field

from kithly.graph import introductions
from kithly.graph.items import Via
from kithly.http.endpoint import endpoint
from kithly.http.inputs import comma_separated
from kithly.http.request import Request

Targets = Annotated[
    list[str],
    comma_separated,
    Field(max_length=50, description="Up to 50 ids, `@usernames` or `ext:` ids, with commas."),
]


@endpoint("GET /v1/me/introductions")
def handler(request: Request, to: Targets, via: Via = "follows") -> introductions.Introductions:
    """Find who can introduce you

    Picks few of your connections who between them know these users. Users who are absent or hidden
    are left out.
    """
    return introductions.find(request, via, to)
