from kithly.accounts import fields, profiles, views
from kithly.accounts.items import Profile, UsernameClaim
from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.http.schema import Body, unchanged


class ProfileChange(Body):
    username: fields.Username = unchanged()
    display_name: fields.DisplayName | None = unchanged()
    bio: fields.Bio = unchanged()
    private: bool = unchanged()


@endpoint("PATCH /v1/me", refuses=[409], writes=[Profile, UsernameClaim])
def handler(request: Request, body: ProfileChange) -> views.Account:
    """Change your profile

    Fields that are left out keep their value.
    """
    return views.account(profiles.change(request.user_id, body.model_dump(exclude_unset=True)))
