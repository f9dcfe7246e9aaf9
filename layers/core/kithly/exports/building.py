"""Builds an export, one part for each message. Recording a part is what asks for the next."""

import secrets
from collections.abc import Sequence
from contextlib import closing
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from kithly import bucket, store
from kithly.accounts.items import Profile
from kithly.communities.items import Membership
from kithly.exports import records
from kithly.exports.archive import Archive
from kithly.exports.items import Export, file_key
from kithly.graph.items import Follower, FollowRequest, FriendRequest, Pair
from kithly.http.request import Viewer
from kithly.media.items import Media, served_key
from kithly.notifications.items import Notification, Subscription
from kithly.posts.items import Post, Reaction
from kithly.ranks.items import Contribution
from kithly.reports.items import Report
from kithly.scene import Scene
from kithly.store import Item


class Section(NamedTuple):
    name: str
    model: type[Item]
    records: records.Records | None
    """None for the files of media."""
    page: int = 200


SECTIONS = (
    Section("account", Profile, records.account),
    Section("posts", Post, records.posts),
    Section("posts", Contribution, records.contributions, page=100),
    Section("reactions", Reaction, records.reactions),
    Section("relationships", Pair, records.relationships),
    Section("followers", Follower, records.followers),
    Section("follow-requests", FollowRequest, records.askers),
    Section("friend-requests", FriendRequest, records.askers),
    Section("memberships", Membership, records.memberships),
    Section("subscriptions", Subscription, records.subscriptions),
    Section("reports", Report, records.reports),
    Section("notifications", Notification, records.notifications),
    Section("media", Media, records.media),
    Section("files", Media, None, page=1),
)


def reconcile(export_id: str) -> None:
    key = Export.key(export_id)
    if (export := store.get(key)) and not export.ready:
        _add_part(export)
        export = store.get(key)
    # Workers may race for a part, or die before recording it. Each tidies after itself.
    if export is None or export.ready:
        kept = {file_key(export_id, name) for name, _ in (export.parts if export else ())}
        bucket.delete(
            each.key for each in bucket.files(file_key(export_id)) if each.key not in kept
        )


def _add_part(export: Export) -> None:
    number = len(export.parts) + 1
    name = f"{secrets.token_hex(4)}/export-{number}.zip"
    with TemporaryFile() as file:
        with closing(Archive(file)) as archive:
            section, past = _fill(archive, export, number)
        size = file.tell()
        file.seek(0)
        bucket.put(file_key(export.id, name), file, "application/zip")
    advance = store.update(
        export.own_key,
        Export.parts.set([*export.parts, (name, size)]),
        Export.section.set(section),
        Export.past.set(past) if past else Export.past.remove(),
        Export.ready.set(section == len(SECTIONS)),
        when=store.present()
        & store.equal(Export.section, export.section)
        & store.equal(Export.past, export.past),
    )
    store.try_commit(advance)


def _fill(archive: Archive, export: Export, number: int) -> tuple[int, str | None]:
    """Adds pages from where the export stands, and returns where the next part would begin."""
    index, past = start = export.section, export.past or None
    while index < len(SECTIONS):
        section = SECTIONS[index]
        rows = store.query(section.model, export.user_id, past=past, limit=section.page)
        if rows.items and archive.is_full and (index, past) != start:
            break
        if section.records:
            # Through the user's own eyes, with no admin's powers, whoever asked for it.
            scene = Scene(Viewer(export.user_id), fresh=True)
            path = f"{section.name}-{number}.jsonl"
            archive.add_records(path, section.records(scene, rows.items))
        else:
            _add_files(archive, rows.items)
        index, past = (index, rows.stopped_at) if rows.stopped_at else (index + 1, None)
    return index, past


def _add_files(archive: Archive, page: Sequence[Any]) -> None:
    for media in page:
        if media.file and any(bucket.files(key := served_key(media.key_owner, media.file))):
            archive.add_file(records.path_of(media), key)
