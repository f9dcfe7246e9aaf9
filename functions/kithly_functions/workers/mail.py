from kithly.accounts import mailing
from kithly.accounts.items import Code
from kithly.accounts.messages import CodeIssued
from kithly.http import signing
from kithly.runtime.access import SEND_MAIL, read_secret
from kithly.runtime.worker import Worker, job


@job(CodeIssued, writes=[Code], also=[SEND_MAIL, read_secret(signing.SECRET_NAME)])
def mail_codes(issued: list[CodeIssued]) -> None:
    for each in issued:
        mailing.mail_code(each)


handler = Worker(mail_codes, memory_mb=512)
