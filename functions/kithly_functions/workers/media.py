from kithly.bucket import SERVED, UPLOADS
from kithly.media import files, uses
from kithly.media.items import Media
from kithly.media.messages import MediaRemoved, Uploaded, UseEnded
from kithly.runtime.access import delete_files, read_files, write_files
from kithly.runtime.worker import Worker, job

_FILES = [*read_files(UPLOADS, SERVED), write_files(SERVED), delete_files(UPLOADS, SERVED)]


@job(Uploaded, writes=[Media], also=_FILES)
def process(uploads: list[Uploaded]) -> None:
    for upload in uploads:
        files.reconcile(files.id_of_upload(upload.key))


@job(MediaRemoved, writes=[Media], also=_FILES)
def remove_files(removals: list[MediaRemoved]) -> None:
    for removal in removals:
        files.reconcile(removal.media_id)


@job(UseEnded, writes=[Media])
def release(endings: list[UseEnded]) -> None:
    for ending in endings:
        uses.end(ending.media_id, ending.use)


handler = Worker(
    process, remove_files, release, timeout_seconds=60, memory_mb=2048, layers=["media"]
)
