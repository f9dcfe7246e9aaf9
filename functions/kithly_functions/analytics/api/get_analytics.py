from datetime import date
from typing import Annotated

from pydantic import Field

from kithly.features.analytics import reporting
from kithly.features.communities import lookup
from kithly_functions.http import Request, endpoint

First = Annotated[date | None, Field(alias="from", description="Gives 30 days by default.")]
Last = Annotated[date | None, Field(description="Included. Today by default.")]


@endpoint("GET /v1/communities/{name}/analytics", tag="moderation", refuses=[403])
def handler(
    request: Request, name: lookup.CommunityRef, first: First = None, to: Last = None
) -> reporting.Analytics:
    """Read a community's analytics

    For moderators: totals for each of up to 366 days, and the best posts made in them.
    """
    return reporting.report(request.viewer, lookup.required_id(name), first, to)
