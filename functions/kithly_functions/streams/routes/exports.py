from collections.abc import Iterator

from kithly.exports.items import Export
from kithly.exports.messages import ExportChanged
from kithly.runtime.messages import Message
from kithly.runtime.router import Change, route


@route(Export, sends=[ExportChanged])
def export_changed(change: Change[Export]) -> Iterator[Message]:
    if not change.new.ready:
        yield ExportChanged(export_id=change.new.id)
