"""Makes the bucket agree with a media item: an upload becomes served files, and the rest goes."""

import hashlib
import shutil
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from kithly import bucket, clock, store
from kithly.media import formats
from kithly.media.cleaning import sniffing
from kithly.media.cleaning.result import Rejected
from kithly.media.items import UNUSED_KEPT, Media, served_key, thumbnail_of, upload_key
from kithly.reports.items import HeldFile

_ERASED_AT_ONCE = 1000


def id_of_upload(key: str) -> str:
    user_id, _, name = key.removeprefix(bucket.UPLOADS).partition("/")
    return name + user_id


def reconcile(media_id: str) -> None:
    key = Media.key(media_id)
    upload, media = upload_key(key.owner, key.name), store.get(key)
    if media and media.status == "pending":
        if not any(bucket.files(upload)):
            return
        # An upload can be repeated, so workers may race with different bytes. The first one wins.
        outcome = _finish(media, upload)
        store.try_commit(
            store.update(key, *outcome, when=Media.is_live() & (Media.status == "pending"))
        )
        media = store.get(key)
    if media is None and any(store.query_all(HeldFile, key.owner, prefix=key.name)):
        bucket.delete([upload])  # A report holds the served files, and asks again when it ends.
        return
    kept = (media.file, thumbnail_of(media.file)) if media and media.file else ()
    served = (each.key for each in bucket.files(served_key(key.owner, key.name)))
    bucket.delete([upload, *(each for each in served if not each.endswith(kept))])


def erase_some(user_id: str) -> bool:
    """Erases a page of a user's media, attached or not. Call it until it returns False.

    It leaves their posts and profile alone. An upload that lands later is removed on arrival.
    """
    if items := list(islice(store.query_all(Media, user_id), _ERASED_AT_ONCE)):
        store.delete_many(media.own_key for media in items)
        return True
    files = chain(bucket.files(upload_key(user_id)), bucket.files(served_key(user_id)))
    keys = [file.key for file in islice(files, _ERASED_AT_ONCE)]
    bucket.delete(keys)
    return bool(keys)


def _finish(media: Media, upload: str) -> list[store.Action]:
    """Stores the files to serve, and returns the changes to the item."""
    from kithly.media.cleaning import process  # POSIX only, and synthesis imports this module.

    with TemporaryDirectory() as folder:
        source, target = Path(folder, "upload"), Path(folder, "clean")
        digest = _download(upload, source)
        try:
            _require_small(source)
            cleaned = process.clean(source, target)
        except Rejected as reason:
            return [Media.status.set("rejected"), Media.reason.set(str(reason))]
        file = f"{media.key_name}-{digest}.{cleaned.extension}"
        with target.open("rb") as body:
            bucket.put(served_key(media.key_owner, file), body, formats.type_of(file))
    bucket.put(served_key(media.key_owner, thumbnail_of(file)), cleaned.thumbnail, "image/webp")
    return [
        Media.status.set("ready"),
        Media.file.set(file),
        Media.width.set(cleaned.width),
        Media.height.set(cleaned.height),
        Media.expires_at.set(clock.ttl_after(UNUSED_KEPT)),
    ]


def _require_small(source: Path) -> None:
    """Its size was checked only for the kind that it was announced as."""
    kind = sniffing.kind_of(sniffing.container_of(source))
    if source.stat().st_size > (limit := formats.max_bytes(kind)):
        raise Rejected(f"The {kind} is larger than {formats.in_megabytes(limit)}.")


def _download(key: str, path: Path) -> str:
    """Returns a digest of the bytes."""
    with closing(bucket.download(key).body) as body, path.open("w+b") as copy:
        shutil.copyfileobj(body, copy)
        copy.seek(0)
        return hashlib.file_digest(copy, "sha256").hexdigest()[:12]
