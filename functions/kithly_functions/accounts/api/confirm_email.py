from kithly.features.accounts import emails, fields, views
from kithly.features.accounts.items import Code, EmailClaim, Notice
from kithly.model import Profile
from kithly_functions.http import Body, Request, endpoint


class EmailConfirmation(Body):
    code: fields.TypedCode


@endpoint(
    "POST /v1/me/email/confirm",
    status=200,
    refuses=[409],
    writes=[Code, Profile, EmailClaim, Notice],
)
def handler(request: Request, body: EmailConfirmation) -> views.Account:
    """Confirm your email

    Takes the code that was mailed when you signed up, or asked to change your address. An old
    address that was confirmed is told, and can undo the change for a week.
    """
    return views.account(emails.confirm(request.user_id, body.code))
