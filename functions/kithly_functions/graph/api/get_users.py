from typing import Annotated

from pydantic import Field

from kithly.features.accounts import fields
from kithly.features.graph import directory
from kithly.features.graph.views import UserBatch
from kithly.platform.http import problems
from kithly.platform.http.inputs import comma_separated
from kithly_functions.http import Auth, Request, endpoint

References = Annotated[
    list[str],
    comma_separated,
    Field(max_length=100, description="Up to 100 ids, `@usernames` or `ext:` ids, with commas."),
]


@endpoint("GET /v1/users", auth=Auth.OPTIONAL, refuses=[403])
def handler(
    request: Request, ids: References | None = None, email: fields.Email | None = None
) -> UserBatch:
    """Read several users

    They come in the order asked for, without those who are absent or hidden. Admins may give an
    `email` instead.
    """
    if ids and not email:
        return directory.by_references(request.viewer, ids)
    if email and not ids:
        return directory.by_email(request.viewer, email)
    raise problems.invalid("ids", "Give either a list of users or an email.")
