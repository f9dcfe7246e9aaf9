from kithly.runtime.worker import Job, Worker
from kithly_functions import catalog

handler = Worker(
    *catalog.declared_in("kithly_functions.workers.bulk_jobs", Job), timeout_seconds=120
)
