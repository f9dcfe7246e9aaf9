from kithly.accounts import fields, profiles, views
from kithly.accounts.items import Profile, UsernameClaim
from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.http.schema import Body, unchanged
from kithly.media.items import Media


class ProfileChange(Body):
    username: fields.Username = unchanged()
    display_name: fields.DisplayName | None = unchanged()
    bio: fields.Bio = unchanged()
    avatar_id: str | None = unchanged()
    private: bool = unchanged()


@endpoint("PATCH /v1/me", refuses=[409], writes=[Profile, UsernameClaim, Media])
def handler(request: Request, body: ProfileChange) -> views.Account:
    """Change your profile

    Fields that are left out keep their value. `avatar_id` is a ready image of your own, or null.
    """
    return views.account(profiles.edit(request.user_id, body.model_dump(exclude_unset=True)))
