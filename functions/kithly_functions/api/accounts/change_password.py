from kithly.accounts import fields, signing_in
from kithly.accounts.items import Notice, Password, Session
from kithly.accounts.views import SessionView
from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.http.schema import Body


class PasswordChange(Body):
    current_password: fields.TypedPassword
    new_password: fields.NewPassword


@endpoint("PUT /v1/me/password", refuses=[403], writes=[Password, Session, Notice])
def handler(request: Request, body: PasswordChange) -> SessionView:
    """Change your password

    Every earlier token ends, and your address is told. Go on with the session that this returns.
    """
    return signing_in.change_password(request, body.current_password, body.new_password)
