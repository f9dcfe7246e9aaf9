from pydantic import Field

from kithly.features.accounts import closing, fields, passwords
from kithly.features.accounts.items import Password
from kithly.platform import store
from kithly.platform.http import problems
from kithly_functions.http import Body, Request, endpoint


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
