"""Pages and their cursors.

A cursor is sealed: it can name things that its holder may not see, and it opens only for the same
caller on the same list.
"""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from typing import Annotated, Any, Generic, TypeVar

from nacl.exceptions import CryptoError
from nacl.secret import Aead
from pydantic import Field

from kithly.platform import store
from kithly.platform.http import problems, signing
from kithly.platform.http.request import Request
from kithly.platform.http.schema import View

V = TypeVar("V")
T = TypeVar("T", bound=store.Item)

PageLimit = Annotated[int, Field(ge=1, le=100, description="The most items to return.")]
Cursor = Annotated[str | None, Field(max_length=8000, description="A page's `next_cursor`.")]


class Listing(View, Generic[V]):
    items: list[V]
    next_cursor: str | None = Field(description="Only null means the end: a page may be short.")


class Page:
    DEFAULT_LIMIT = 20

    def __init__(self, limit: int, scope: str, cursor: str | None = None) -> None:
        self.limit = limit
        self._scope = scope.encode(errors="backslashreplace")
        self.position: Any = self._open(cursor) if cursor else None
        """What the previous page gave to `cursor_at`; None on the first page."""

    @classmethod
    def of(cls, request: Request, limit: int, cursor: str | None, filters: Any) -> "Page":
        path = request.event["rawPath"].casefold()
        return cls(limit, repr((request.viewer.id, path, filters)), cursor)

    def cursor_at(self, position: Any) -> str | None:
        """Seals any JSON value. None is the end of the list."""
        if position is None:
            return None
        plain = json.dumps(position, separators=(",", ":")).encode()
        return urlsafe_b64encode(_cipher().encrypt(plain, self._scope)).decode().rstrip("=")

    def read(self, model: type[T], owner: str, **options: Any) -> tuple[list[T], str | None]:
        """This page of a `store.query`, and the cursor of the next."""
        rows = store.query(model, owner, limit=self.limit + 1, past=self.position, **options)
        items = rows.items[: self.limit]
        more = len(rows.items) > self.limit
        return items, self.cursor_at(items[-1].key_name if more else rows.stopped_at)

    def slice(self, whole: Sequence[V]) -> tuple[Sequence[V], str | None]:
        """This page of a short list that does not change, and the cursor of the next."""
        start = self.position or 0
        end = start + self.limit
        return whole[start:end], self.cursor_at(end if end < len(whole) else None)

    def _open(self, cursor: str) -> Any:
        try:
            return json.loads(_cipher().decrypt(urlsafe_b64decode(cursor + "=="), self._scope))
        except (ValueError, CryptoError):
            raise problems.invalid("cursor", "is not a cursor of this list", "bad_cursor") from None


class WholePage(Page):
    """For a list of at most 100, which needs a second page only where its items are huge."""

    DEFAULT_LIMIT = 100


def _cipher() -> Aead:
    # PyNaCl, since `cryptography` takes several times as long to import.
    return Aead(signing.key_for("cursor"))
