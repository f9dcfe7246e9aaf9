from collections.abc import Iterator

from kithly.accounts.items import Profile
from kithly.media.messages import MediaRemoved
from kithly.reports.items import HeldFile, Report, Snapshot
from kithly.reports.messages import EraseSnapshots, SnapshotChanged
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Snapshot, sends=[SnapshotChanged])
def snapshot_changed(change: Change[Snapshot]) -> Iterator[Message]:
    kept = change.last
    yield SnapshotChanged(author_id=kept.key_owner, report_id=kept.key_name, files=kept.files)


@route(Report, sends=[SnapshotChanged])
def report_removed(change: Change[Report]) -> Iterator[Message]:
    if change.removed:
        yield SnapshotChanged(author_id=change.old.user_id, report_id=change.old.id)


@route(HeldFile, sends=[MediaRemoved])
def file_released(change: Change[HeldFile]) -> Iterator[Message]:
    if change.removed:
        yield MediaRemoved(media_id=change.old.media_id)


@route(Profile, sends=[EraseSnapshots])
def author_deleted(change: Change[Profile]) -> Iterator[Message]:
    if change.new.deleted and change.touches("deleted"):
        yield EraseSnapshots(author_id=change.new.id)
