from kithly.accounts import fields, resets
from kithly.accounts.items import Code, EmailClaim, Notice, Password, Profile, Session
from kithly.accounts.views import SessionView
from kithly.http.endpoint import Auth, endpoint
from kithly.http.gate import Limit
from kithly.http.request import Request
from kithly.http.schema import Body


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
