from kithly.platform.runtime.worker import Worker
from kithly_functions.upkeep.segments import scan_step

handler = Worker(scan_step, timeout_seconds=120)
