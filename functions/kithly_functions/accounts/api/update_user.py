from typing import Literal

from kithly.features.accounts import account_status, lookup, views
from kithly.features.accounts.items import Admins
from kithly.model import Profile
from kithly.platform.http import unchanged
from kithly_functions.http import Auth, Body, endpoint


class StandingChange(Body):
    role: Literal["user", "admin"] = unchanged()
    suspended: bool = unchanged()


@endpoint(
    "PATCH /v1/users/{user}",
    tag="moderation",
    auth=Auth.ADMIN,
    refuses=[409],
    writes=[Profile, Admins],
)
def handler(user: lookup.UserRef, body: StandingChange) -> views.Account:
    """Make an admin, or suspend a user

    For admins. Suspension ends the user's tokens at once, and hides them and their posts until it
    is lifted. The last admin stays.
    """
    admin = None if body.role is None else body.role == "admin"
    profile = account_status.change(lookup.required_id(user), admin=admin, suspended=body.suspended)
    return views.account(profile)
