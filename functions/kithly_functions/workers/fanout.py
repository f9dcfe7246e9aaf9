from kithly.platform.runtime.worker import Worker
from kithly_functions.feeds.publishing import deliver

handler = Worker(deliver, timeout_seconds=10)
