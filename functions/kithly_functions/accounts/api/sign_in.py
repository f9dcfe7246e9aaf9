from pydantic import Field

from kithly.features.accounts import fields, signing_in
from kithly.features.accounts.items import Password, Session
from kithly.features.accounts.views import SessionView
from kithly.platform.http.gate import Limit
from kithly_functions.http import Auth, Body, Request, endpoint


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
