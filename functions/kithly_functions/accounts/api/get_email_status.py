from typing import Literal

from pydantic import Field

from kithly.features.accounts import codes
from kithly.features.accounts.items import Code
from kithly.platform import store
from kithly.platform.http import View
from kithly_functions.http import Request, endpoint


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
