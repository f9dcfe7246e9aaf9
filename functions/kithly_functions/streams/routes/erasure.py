from collections.abc import Iterator

from kithly.accounts.items import Profile
from kithly.erasure.messages import EraseAccount
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Profile, sends=[EraseAccount])
def account_deleted(change: Change[Profile]) -> Iterator[Message]:
    if change.new.deleted and not change.old.deleted:
        yield EraseAccount(user_id=change.new.id)
