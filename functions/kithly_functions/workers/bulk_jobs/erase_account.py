from kithly.bucket import SERVED, UPLOADS
from kithly.communities.items import Community, CommunityClaim, LogEntry
from kithly.erasure import sweeping
from kithly.erasure.messages import EraseAccount
from kithly.posts.items import Bookmark, PostBody
from kithly.runtime.access import delete_files, read_files
from kithly.runtime.worker import job


@job(
    EraseAccount,
    writes=[*sweeping.STAGES, PostBody, Bookmark, Community, CommunityClaim, LogEntry],
    sends=[EraseAccount],
    also=[*read_files(UPLOADS, SERVED), delete_files(UPLOADS, SERVED)],
)
def erase_account(pages: list[EraseAccount]) -> None:
    for page in pages:
        sweeping.sweep(page)
