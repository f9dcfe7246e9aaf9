from kithly.bucket import EXPORTS, SERVED, UPLOADS
from kithly.communities.items import Community, CommunityClaim, LogEntry
from kithly.erasure import sweeping
from kithly.erasure.items import Erasure
from kithly.erasure.messages import ContinueErasure, EraseAccount
from kithly.posts.items import Bookmark, PostBody
from kithly.runtime.access import delete_files, read_files
from kithly.runtime.worker import job
from kithly.store import Item

_WRITES: list[type[Item]] = [
    Erasure,
    *sweeping.STAGES,
    PostBody,
    Bookmark,
    Community,
    CommunityClaim,
    LogEntry,
]
_FILES = [*read_files(UPLOADS, SERVED, EXPORTS), delete_files(UPLOADS, SERVED, EXPORTS)]


@job(EraseAccount, writes=_WRITES, sends=[ContinueErasure], also=_FILES)
def erase_account(accounts: list[EraseAccount]) -> None:
    for account in accounts:
        sweeping.begin(account.user_id)


@job(ContinueErasure, writes=_WRITES, sends=[ContinueErasure], also=_FILES)
def continue_erasure(accounts: list[ContinueErasure]) -> None:
    for account in accounts:
        sweeping.resume(account.user_id)
