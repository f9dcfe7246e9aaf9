from kithly.accounts import fields, resets
from kithly.accounts.items import Code
from kithly.http.endpoint import Auth, endpoint
from kithly.http.gate import Limit
from kithly.http.request import Request
from kithly.http.schema import Body


class PasswordResetRequest(Body):
    email: fields.Email


@endpoint(
    "POST /v1/password-resets",
    auth=Auth.IGNORED,
    status=202,
    limit=Limit.SIGN_INS,
    refuses=[403],
    writes=[Code],
)
def handler(request: Request, body: PasswordResetRequest) -> None:
    """Ask for a password reset

    A code is mailed if the address is an account's, and confirmed. The answer is the same if not.
    """
    resets.ask(request, body.email)
