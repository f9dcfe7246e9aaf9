from kithly.features.accounts import fields, resets
from kithly.features.accounts.items import Code
from kithly.platform.http.gate import Limit
from kithly_functions.http import Auth, Body, Request, endpoint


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
