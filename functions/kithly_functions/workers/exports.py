from kithly.bucket import EXPORTS, SERVED
from kithly.exports import building
from kithly.exports.items import Export
from kithly.exports.messages import ExportChanged
from kithly.runtime.access import delete_files, read_files, write_files
from kithly.runtime.worker import Worker, job


@job(
    ExportChanged,
    writes=[Export],
    also=[*read_files(SERVED, EXPORTS), write_files(EXPORTS), delete_files(EXPORTS)],
)
def build_export(changes: list[ExportChanged]) -> None:
    for change in changes:
        building.reconcile(change.export_id)


handler = Worker(build_export, timeout_seconds=120)
