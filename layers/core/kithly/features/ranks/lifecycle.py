"""A rebuild ends by deleting the boards of format 1."""

from collections.abc import Sequence

from kithly.lifecycle.checks import Replay
from kithly.lifecycle.registry import Lifecycle
from kithly.platform import store
from kithly.platform.store.boards import Board, Recent
from kithly.platform.store.model import Wire, keys_among


def _delete_boards(page: Sequence[Wire]) -> None:
    """The checks have by now filed all their ids in the indexes."""
    store.delete_many([*keys_among(page, Board), *keys_among(page, Recent)])


LIFECYCLE = Lifecycle(replays=[Replay(_delete_boards, [Board, Recent])])
