from kithly.features.accounts import fields, signing_in
from kithly.features.accounts.items import Notice, Password, Session
from kithly.features.accounts.views import SessionView
from kithly_functions.http import Body, Request, endpoint


class PasswordChange(Body):
    current_password: fields.TypedPassword
    new_password: fields.NewPassword


@endpoint("PUT /v1/me/password", refuses=[403], writes=[Password, Session, Notice])
def handler(request: Request, body: PasswordChange) -> SessionView:
    """Change your password

    Every earlier token ends, and your address is told. Go on with the session that this returns.
    """
    return signing_in.change_password(request, body.current_password, body.new_password)
