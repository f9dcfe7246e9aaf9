from collections.abc import Iterator

from kithly.accounts.items import Code
from kithly.accounts.messages import CodeIssued
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Code, sends=[CodeIssued])
def code_issued(change: Change[Code]) -> Iterator[Message]:
    if change.touches("seed") and not change.removed:
        yield CodeIssued(owner=change.new.key_owner, purpose=change.new.key_name)
