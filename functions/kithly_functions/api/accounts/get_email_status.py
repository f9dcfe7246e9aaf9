from typing import Literal

from pydantic import Field

from kithly import store
from kithly.accounts import codes
from kithly.accounts.items import Code
from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.http.schema import View


class EmailStatus(View):
    confirmation: Literal["none", "queued", "sent"] = Field(
        description="`sent` once the mail service has accepted it; `none` if no code is waiting."
    )


@endpoint("GET /v1/me/email", refuses=[403], reads=[Code])
def handler(request: Request) -> EmailStatus:
    """See whether your confirmation code has been mailed"""
    codes.require_mail()
    code = store.get(Code.for_confirming(request.user_id))
    if code is None or code.spent:
        return EmailStatus(confirmation="none")
    return EmailStatus(confirmation="sent" if code.mailed else "queued")
