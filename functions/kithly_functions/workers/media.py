from kithly.platform.runtime.worker import Worker
from kithly_functions.media.files import process, release, remove_files

handler = Worker(
    process, remove_files, release, timeout_seconds=60, memory_mb=2048, layers=["media"]
)
