from kithly.accounts import fields, profiles, signing_in
from kithly.accounts.items import Code, EmailClaim, Password, Profile, Session, UsernameClaim
from kithly.accounts.views import SessionView
from kithly.http.endpoint import Auth, endpoint
from kithly.http.gate import Limit
from kithly.http.request import Request
from kithly.http.schema import Body


class SignUp(Body):
    username: fields.Username
    email: fields.NewEmail
    password: fields.NewPassword
    display_name: fields.DisplayName | None = None


@endpoint(
    "POST /v1/users",
    auth=Auth.IGNORED,
    limit=Limit.SIGN_INS,
    refuses=[403, 409],
    writes=[Profile, UsernameClaim, EmailClaim, Password, Session, Code],
)
def handler(request: Request, body: SignUp) -> SessionView:
    """Sign up

    The username is unique, whatever its letter case. The email belongs to whoever confirms it, with
    the code that is mailed to it.
    """
    profile = profiles.new_profile(body.username, email=body.email, display_name=body.display_name)
    return signing_in.sign_up(request, profile, body.password)
