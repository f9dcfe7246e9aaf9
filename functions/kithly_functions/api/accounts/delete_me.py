from pydantic import Field

from kithly import store
from kithly.accounts import fields, passwords
from kithly.accounts.items import Password
from kithly.erasure import closing
from kithly.http import problems
from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.http.schema import Body


class AccountDeletion(Body):
    password: fields.TypedPassword | None = Field(
        default=None, description="Required where the account has one."
    )


@endpoint("DELETE /v1/me", refuses=[403, 409], writes=closing.WRITES)
def handler(request: Request, body: AccountDeletion) -> None:
    """Delete your account

    It is hidden and its tokens end at once, and then everything in it is erased. This cannot be
    undone. The username stays reserved, and the email is free again. The last admin stays.
    """
    if store.get(Password.key(request.user_id)):
        if body.password is None:
            raise problems.invalid("password", "is needed to delete this account")
        passwords.confirm(request, body.password)
    closing.close(request.user_id)
