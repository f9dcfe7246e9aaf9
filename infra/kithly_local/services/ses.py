"""Sending through SES. moto checks each mail, which is then printed and goes nowhere."""

import json
import os
from collections import deque
from textwrap import indent
from typing import NamedTuple

from botocore.awsrequest import AWSResponse
from moto.ses.models import ses_backends

from kithly.platform.runtime.access import SEND_MAIL
from kithly.settings import PREFIX, settings
from kithly_local.calls import Call, Need
from kithly_local.cloud import ACCOUNT, REGION
from kithly_local.services import on_moto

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

    def answer(self, call: Call) -> AWSResponse:
        _, address = settings().sender or ("", "")
        ses_backends[ACCOUNT][REGION].verify_email_identity(address)
        if (sent := on_moto.answer(call)).status_code != 200:
            return sent
        asked = json.loads(call.request.body)
        content, (to,) = asked["Content"]["Simple"], asked["Destination"]["ToAddresses"]
        subject, text = content["Subject"]["Data"], content["Body"]["Text"]["Data"]
        self.recent.append(Mail(asked["FromEmailAddress"], to, subject, text))
        print(f"Mail to {to}: {subject}\n{indent(text, '    ')}", flush=True)
        ses_backends[ACCOUNT][REGION].sent_messages.clear()
        return sent
