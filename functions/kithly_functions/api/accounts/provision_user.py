from typing import Annotated

from pydantic import Field

from kithly.accounts import external, fields, views
from kithly.accounts.items import EmailClaim, ExternalIdClaim, Profile, UsernameClaim
from kithly.http import problems
from kithly.http.endpoint import Auth, endpoint
from kithly.http.schema import Body, unchanged

ExternalRef = Annotated[str, Field(description="`ext:<external id>`.", examples=["ext:107"])]


class ExternalUser(Body):
    username: fields.Username = unchanged()
    display_name: fields.DisplayName | None = unchanged()
    email: fields.Email | None = unchanged()
    bio: fields.Bio = unchanged()
    private: bool = unchanged()


@endpoint(
    "PUT /v1/users/{user}",
    auth=Auth.SERVICE,
    refuses=[409],
    writes=[Profile, UsernameClaim, EmailClaim, ExternalIdClaim],
)
def handler(user: ExternalRef, body: ExternalUser) -> views.Account:
    """Create or update a user of your own system

    Needs the service key. Fields that are left out keep their value. A new user with no `username`
    gets a free one, made from the external id.
    """
    external_id = user.removeprefix("ext:")
    if external_id == user or not external.is_valid_id(external_id):
        raise problems.invalid("user", f"must be `ext:<id>`, and the id {external.ID_RULE}")
    return views.account(external.provision(external_id, body.model_dump(exclude_unset=True)))
