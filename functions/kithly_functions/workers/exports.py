from kithly.platform.runtime.worker import Worker
from kithly_functions.exports.building import build_export

handler = Worker(build_export, timeout_seconds=120)
