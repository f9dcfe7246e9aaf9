from kithly.accounts import mailing
from kithly.accounts.items import Code, Notice
from kithly.accounts.messages import CodeIssued, NoticeIssued
from kithly.http import signing
from kithly.runtime.access import SEND_MAIL, read_secret
from kithly.runtime.worker import Worker, job


@job(CodeIssued, writes=[Code], also=[SEND_MAIL, read_secret(signing.SECRET_NAME)])
def mail_codes(issued: list[CodeIssued]) -> None:
    for each in issued:
        mailing.mail_code(each)


@job(NoticeIssued, writes=[Notice], also=[SEND_MAIL, read_secret(signing.SECRET_NAME)])
def mail_notices(issued: list[NoticeIssued]) -> None:
    for each in issued:
        mailing.mail_notice(each)


handler = Worker(mail_codes, mail_notices, memory_mb=512)
