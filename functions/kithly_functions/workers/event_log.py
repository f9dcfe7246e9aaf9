from kithly.platform.runtime.worker import Worker
from kithly_functions.events.publishing import log_events

handler = Worker(log_events, memory_mb=512)
