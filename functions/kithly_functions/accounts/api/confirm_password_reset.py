from kithly.features.accounts import fields, resets
from kithly.features.accounts.items import Code, EmailClaim, Notice, Password, Session
from kithly.features.accounts.views import SessionView
from kithly.model import Profile
from kithly.platform.http.gate import Limit
from kithly_functions.http import Auth, Body, Request, endpoint


class PasswordReset(Body):
    email: fields.Email
    code: fields.TypedCode
    new_password: fields.NewPassword


@endpoint(
    "POST /v1/password-resets/confirm",
    auth=Auth.IGNORED,
    limit=Limit.SIGN_INS,
    refuses=[409],
    writes=[Code, Password, Session, Notice, Profile, EmailClaim],
)
def handler(request: Request, body: PasswordReset) -> SessionView:
    """Reset your password

    Every earlier token ends. Go on with the session that this returns. The code that tells an old
    address of a change works here too, and brings that address back.
    """
    return resets.complete(request, body.email, body.code, body.new_password)
