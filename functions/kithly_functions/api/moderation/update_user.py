from typing import Literal

from kithly.accounts import lookup, standing, views
from kithly.accounts.items import Admins, Profile
from kithly.http.endpoint import Auth, endpoint
from kithly.http.schema import Body, unchanged


class StandingChange(Body):
    role: Literal["user", "admin"] = unchanged()
    suspended: bool = unchanged()


@endpoint("PATCH /v1/users/{user}", auth=Auth.ADMIN, refuses=[409], writes=[Profile, Admins])
def handler(user: lookup.UserRef, body: StandingChange) -> views.Account:
    """Make an admin, or suspend a user

    For admins. Suspension ends the user's tokens at once, and hides them and their posts until it
    is lifted. The last admin stays.
    """
    admin = None if body.role is None else body.role == "admin"
    profile = standing.change(lookup.required_id(user), admin=admin, suspended=body.suspended)
    return views.account(profile)
