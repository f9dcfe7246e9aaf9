"""Sending through SES. Mail is printed, and goes nowhere."""

import json
import os
import uuid
from collections import deque
from textwrap import indent
from typing import NamedTuple

from kithly.runtime.access import SEND_MAIL
from kithly.settings import PREFIX, settings
from kithly_infra.local.calls import Call, Json, Need, refusal

_DEFAULT_SENDER = "Kithly <kithly@example.com>"


class Mail(NamedTuple):
    sender: str
    to: str
    subject: str
    text: str


class Ses:
    def __init__(self) -> None:
        self.recent: deque[Mail] = deque(maxlen=1000)
        if not settings().email_from:  # Printing needs no verified sender.
            os.environ[f"{PREFIX}EMAIL_FROM"] = _DEFAULT_SENDER
            settings.cache_clear()

    def needs(self, call: Call) -> list[Need]:
        return [Need(f"ses:{call.operation}", SEND_MAIL.resource)]

    def answer(self, call: Call) -> Json:
        if call.operation != "SendEmail":
            raise refusal(f"{call.operation} is not emulated")
        asked = json.loads(call.request.body)
        content, (to,) = asked["Content"]["Simple"], asked["Destination"]["ToAddresses"]
        subject, text = content["Subject"]["Data"], content["Body"]["Text"]["Data"]
        self.recent.append(Mail(asked["FromEmailAddress"], to, subject, text))
        print(f"Mail to {to}: {subject}\n{indent(text, '    ')}", flush=True)
        return {"MessageId": uuid.uuid4().hex}
