"""How exports are shown."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from kithly.lifecycle.export.items import Export, file_key
from kithly.platform import bucket, clock
from kithly.platform.http import View

_LINK_LIFETIME = 15 * clock.MINUTE


class ExportPart(View):
    url: str = Field(description="A ZIP file. The link lasts 15 minutes: ask again for a new one.")
    size: int = Field(description="In bytes.")


class ExportView(View):
    id: str
    user_id: str
    status: Literal["pending", "ready"]
    parts: list[ExportPart] = Field(
        description="Empty until it is ready. Only a large account has more than one."
    )
    created_at: datetime
    expires_at: datetime


def render(export: Export) -> ExportView:
    parts = [
        ExportPart(url=bucket.download_url(file_key(export.id, name), _LINK_LIFETIME), size=size)
        for name, size in (export.parts if export.ready else ())
    ]
    return ExportView(
        id=export.id,
        user_id=export.user_id,
        status="ready" if export.ready else "pending",
        parts=parts,
        created_at=clock.to_datetime(export.created_at),
        expires_at=clock.to_datetime(export.expires_at * clock.SECOND),
    )
