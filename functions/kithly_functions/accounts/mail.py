from collections.abc import Iterator

from kithly.features.accounts import mailing
from kithly.features.accounts.items import Code, Notice
from kithly.features.accounts.messages import CodeIssued, NoticeIssued
from kithly.platform.http import signing
from kithly.platform.runtime.access import SEND_MAIL, read_secret
from kithly_functions.jobs import Change, Message, route, single_job


@route(Code, sends=[CodeIssued])
def code_issued(change: Change[Code]) -> Iterator[Message]:
    if change.touches("seed") and not change.removed:
        yield CodeIssued(owner=change.new.key_owner, purpose=change.new.key_name)


@route(Notice, sends=[NoticeIssued])
def notice_issued(change: Change[Notice]) -> Iterator[Message]:
    if change.created:
        yield NoticeIssued(user_id=change.new.user_id, name=change.new.key_name)


@single_job(CodeIssued, writes=[Code], also=[SEND_MAIL, read_secret(signing.SECRET_NAME)])
def mail_codes(each: CodeIssued) -> None:
    mailing.mail_code(each)


@single_job(NoticeIssued, writes=[Notice], also=[SEND_MAIL, read_secret(signing.SECRET_NAME)])
def mail_notices(each: NoticeIssued) -> None:
    mailing.mail_notice(each)
