from typing import Annotated

from pydantic import Field

from kithly.features.graph import introductions
from kithly.model import Via
from kithly.platform.http.inputs import comma_separated
from kithly_functions.http import Request, endpoint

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
