from kithly.accounts import erased_ids
from kithly.bucket import UPKEEP
from kithly.runtime.access import SCAN, read_files, write_files
from kithly.runtime.worker import Worker, job
from kithly.upkeep import checks, replaying, shares
from kithly.upkeep.items import Share
from kithly.upkeep.messages import TakeShare
from kithly_functions.streams import router

_ROUTES = replaying.replayable(router.handler.routes)


@job(
    TakeShare,
    writes=[Share, *checks.REPAIRED, *erased_ids.WRITES],
    sends=[TakeShare, *replaying.sent_by(_ROUTES)],
    also=[SCAN, *read_files(UPKEEP), write_files(UPKEEP)],
)
def take_share(tasks: list[TakeShare]) -> None:
    for task in tasks:
        shares.take(task, _ROUTES)


handler = Worker(take_share, timeout_seconds=120)
