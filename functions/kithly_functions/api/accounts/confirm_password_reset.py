from kithly.accounts import fields, resets
from kithly.accounts.items import Code, Password, Session
from kithly.accounts.views import SessionView
from kithly.http.endpoint import Auth, endpoint
from kithly.http.gate import Limit
from kithly.http.schema import Body


class PasswordReset(Body):
    email: fields.Email
    code: fields.TypedCode
    new_password: fields.NewPassword


@endpoint(
    "POST /v1/password-resets/confirm",
    auth=Auth.IGNORED,
    limit=Limit.SIGN_INS,
    writes=[Code, Password, Session],
)
def handler(body: PasswordReset) -> SessionView:
    """Reset your password

    Every earlier token ends. Go on with the session that this returns.
    """
    return resets.complete(body.email, body.code, body.new_password)
