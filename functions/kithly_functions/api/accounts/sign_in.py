from pydantic import Field

from kithly.accounts import fields, signing_in
from kithly.accounts.items import Password, Session
from kithly.accounts.views import SessionView
from kithly.http.endpoint import Auth, endpoint
from kithly.http.gate import Limit
from kithly.http.request import Request
from kithly.http.schema import Body


class SignIn(Body):
    login: str = Field(max_length=254, description="A username or an email.", examples=["ada"])
    password: fields.TypedPassword


@endpoint(
    "POST /v1/sessions",
    auth=Auth.IGNORED,
    limit=Limit.SIGN_INS,
    refuses=[401, 403],
    reads=[Password],
    writes=[Session],
)
def handler(request: Request, body: SignIn) -> SessionView:
    """Sign in"""
    return signing_in.sign_in(request, body.login.strip(), body.password)
