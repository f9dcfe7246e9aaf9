from collections.abc import Iterator

from kithly.lifecycle import registry
from kithly.lifecycle.export import building
from kithly.lifecycle.export.items import Export
from kithly.lifecycle.export.messages import ExportChanged
from kithly.platform.bucket import EXPORTS
from kithly.platform.runtime.access import delete_files, read_files, write_files
from kithly_functions.jobs import Change, Message, route, single_job

_FOR_SECTIONS = [grant for section in registry.declared().sections for grant in section.grants]


@route(Export, sends=[ExportChanged])
def export_changed(change: Change[Export]) -> Iterator[Message]:
    if not change.new.ready:
        yield ExportChanged(export_id=change.new.id)


@single_job(
    ExportChanged,
    writes=[Export],
    also=[*read_files(EXPORTS), write_files(EXPORTS), delete_files(EXPORTS), *_FOR_SECTIONS],
)
def build_export(change: ExportChanged) -> None:
    building.reconcile(change.export_id)
