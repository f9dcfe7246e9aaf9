from kithly.lifecycle.upkeep import inspecting, replaying, segments
from kithly.lifecycle.upkeep.items import ScanSegment
from kithly.lifecycle.upkeep.messages import ScanStep
from kithly.platform.bucket import UPKEEP
from kithly.platform.runtime.access import SCAN, read_files, write_files
from kithly.platform.runtime.router import Router
from kithly_functions import catalog
from kithly_functions.jobs import single_job

_ROUTES = replaying.replayable(Router(catalog.routes()).routes)


@single_job(
    ScanStep,
    writes=[ScanSegment, *inspecting.REPAIRED],
    sends=[ScanStep, *replaying.sent_by(_ROUTES)],
    also=[SCAN, *read_files(UPKEEP), write_files(UPKEEP)],
)
def scan_step(task: ScanStep) -> None:
    segments.run(task, _ROUTES)
