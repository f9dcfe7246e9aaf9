"""Messages of accounts."""

from kithly.runtime.messages import Message, Queue

MAIL = Queue("mail", max_concurrency=2)
"""A queue of its own, so that one function alone may send mail, and no long job delays a code."""


class CodeIssued(Message):
    QUEUE = MAIL

    owner: str
    purpose: str


class NoticeIssued(Message):
    QUEUE = MAIL

    user_id: str
    name: str
