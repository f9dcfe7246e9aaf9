from kithly.reports import snapshots
from kithly.reports.items import HeldFile, Snapshot
from kithly.reports.messages import EraseSnapshots, SnapshotChanged
from kithly.runtime.worker import job


@job(SnapshotChanged, writes=[Snapshot, HeldFile])
def settle_snapshots(changes: list[SnapshotChanged]) -> None:
    for change in changes:
        snapshots.reconcile(change)


@job(EraseSnapshots, writes=[Snapshot, HeldFile], sends=[EraseSnapshots])
def erase_snapshots(pages: list[EraseSnapshots]) -> None:
    for page in pages:
        snapshots.erase(page)
