from kithly.features.accounts import emails, fields, views
from kithly.features.accounts.items import Code, Password
from kithly_functions.http import Body, Request, endpoint


class EmailChange(Body):
    email: fields.NewEmail
    password: fields.TypedPassword


@endpoint("PUT /v1/me/email", reads=[Password], writes=[Code])
def handler(request: Request, body: EmailChange) -> views.Account:
    """Change your email

    Mails a code to the address, which becomes yours once you confirm it. To have the code for your
    present address sent again, give that.
    """
    return views.account(emails.begin_change(request, body.email, body.password))
