from collections.abc import Iterator

from kithly.accounts.items import Code, Notice
from kithly.accounts.messages import CodeIssued, NoticeIssued
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Code, sends=[CodeIssued])
def code_issued(change: Change[Code]) -> Iterator[Message]:
    if change.touches("seed") and not change.removed:
        yield CodeIssued(owner=change.new.key_owner, purpose=change.new.key_name)


@route(Notice, sends=[NoticeIssued])
def notice_issued(change: Change[Notice]) -> Iterator[Message]:
    if change.created:
        yield NoticeIssued(user_id=change.new.user_id, name=change.new.key_name)
