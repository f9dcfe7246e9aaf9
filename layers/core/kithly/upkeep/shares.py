"""The upkeep worker's side of `verify` and `rebuild`: one stretch of one segment of one pass.

A round is two passes. `inspect` scans a segment, and scatters what it finds. `sum` gathers one
segment's part of that, adds up the tallies, and confirms what the round before had found too.
"""

from collections.abc import Callable
from itertools import islice

from kithly import clock, ids, store
from kithly.parallel import each
from kithly.runtime.messages import send
from kithly.store import scans
from kithly.store.model import Wire
from kithly.upkeep import counts, inspecting, replaying, shuffle
from kithly.upkeep.inspecting import Finding
from kithly.upkeep.items import Share
from kithly.upkeep.messages import TakeShare

_PAGES_AT_MOST = 20
_TIME_AT_MOST = 20 * clock.SECOND


def take(task: TakeShare, routes: replaying.Routes) -> None:
    share = store.get(task.share_key)
    if share is None or share.done:
        return
    as_read = store.present() & store.equal(Share.attempts, share.attempts)
    attempt, output = ids.new_id(), shuffle.Output()
    match task.step:
        case "inspect":
            _scan(
                task,
                share,
                lambda page: output.add(*inspecting.inspect(page, repairs=task.repairs)),
            )
            shuffle.scatter(task, attempt, output)
        case "sum":
            output.findings, share.done = _sum(task), True
            shuffle.put(task, attempt, task.segment, output)
        case "replay":
            _scan(task, share, lambda page: replaying.replay(page, routes))
    share.attempts = (*share.attempts, attempt)
    try:
        store.commit(store.put(share, as_read))
    except store.ConditionFailed as failure:
        if not failure.after_timeout:
            return  # Whoever moved it on sends the next message.
    if not share.done:
        send([task])


def findings_of(task: TakeShare) -> list[Finding]:
    """Of a `sum` that has finished."""
    return shuffle.gather([task], task.segment).findings


def _scan(task: TakeShare, share: Share, visit: Callable[[list[Wire]], None]) -> None:
    began = clock.now()
    for page, past in islice(scans.pages(task.segment, task.segments, share.past), _PAGES_AT_MOST):
        visit(page)
        share.past, share.done, share.scanned = past, past is None, share.scanned + len(page)
        if clock.now() - began > _TIME_AT_MOST:
            return


def _sum(task: TakeShare) -> list[Finding]:
    gathered = shuffle.gather(task.whole_pass(task.round, "inspect"), task.segment)
    before = task.whole_pass(task.round - 1, "sum")[task.segment]
    suspected = {finding.identity for finding in findings_of(before)}
    corrections = {
        Finding.about(wrong.key, wrong.what, wrong.version): wrong.correction
        for wrong in counts.miscounts(gathered.tallies)
    }
    if task.repairs:
        # Only these are known to have stood still for the whole of this round's Scan.
        exact = (write for found, write in corrections.items() if found.identity in suspected)
        each(store.try_commit, exact)
    findings = dict.fromkeys([*gathered.findings, *corrections])
    return [finding._replace(confirmed=finding.identity in suspected) for finding in findings]
