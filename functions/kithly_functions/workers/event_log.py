from kithly import bucket
from kithly.events import log
from kithly.events.messages import Happened
from kithly.runtime.access import write_files
from kithly.runtime.worker import Worker, job


@job(Happened, also=[write_files(bucket.EVENTS)])
def log_events(events: list[Happened]) -> None:
    log.append(events)


handler = Worker(log_events, memory_mb=512)
