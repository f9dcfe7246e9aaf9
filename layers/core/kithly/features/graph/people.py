"""A page of any list of people. It reads on past those who are hidden, within a bound."""

from collections.abc import Callable
from typing import TypeVar

from kithly.features.graph.views import UserList, related_card
from kithly.platform import ids
from kithly.platform.http import Page
from kithly.platform.parallel import together
from kithly.platform.store import Item, Rows
from kithly.reading import ViewerLoader

T = TypeVar("T", bound=Item)

_REFILLS = (100, 300, 600)
"""How many rows each further read takes, where hidden people have left a page half empty."""


def read_page(
    loader: ViewerLoader,
    page: Page,
    read: Callable[..., Rows[T]],
    is_visible: Callable[[str], bool],
    *,
    stands: Callable[[T], bool] = lambda _: True,
    require_access: Callable[[], object] = lambda: None,
) -> Rows[T]:
    """`read` takes `past` and `limit`, and gives rows whose names end in a user's id.

    `stands` checks a row against the viewer's pairs. `require_access` runs beside the first read.
    """
    _, rows = together(require_access, lambda: read(past=page.position, limit=page.limit + 1))
    shown: list[T] = []
    for refill in (*_REFILLS, None):
        found, past = rows.items, rows.stopped_at
        if len(found) > page.limit + 1:  # Most will not be shown, and need no card.
            loader.load(users=map(_person, found))
            found = [row for row in found if is_visible(_person(row))]
        if len(found) > (room := page.limit - len(shown)):
            found, past = found[:room], found[room - 1].key_name
        loader.load(relationships=map(_person, found))
        shown += [row for row in found if is_visible(_person(row)) and stands(row)]
        if not past or not refill or len(shown) > page.limit // 2:
            break
        rows = read(past=past, limit=refill)
    return Rows(shown, past)


def render(loader: ViewerLoader, page: Page, rows: Rows[T]) -> UserList:
    cards = [related_card(loader, _person(row)) for row in rows.items]
    return UserList(items=cards, next_cursor=page.cursor_at(rows.stopped_at))


def _person(row: Item) -> str:
    return row.key_name[-ids.ID_LENGTH :]
