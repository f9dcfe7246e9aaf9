"""Messages of accounts."""

from kithly.model.queues import MAIL
from kithly.platform.runtime.messages import Message


class CodeIssued(Message, queue=MAIL, name="CodeIssued"):
    owner: str
    purpose: str


class NoticeIssued(Message, queue=MAIL, name="NoticeIssued"):
    user_id: str
    name: str
