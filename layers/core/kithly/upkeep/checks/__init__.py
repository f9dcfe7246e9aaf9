"""A check for each family of derived items. Counts, which no one page can settle, are apart."""

from typing import Any

from kithly.communities.items import Kin
from kithly.hashtags.items import TagCount
from kithly.store import Item
from kithly.store.boards import Board, Recent
from kithly.store.edges import Counted
from kithly.upkeep import schema
from kithly.upkeep.checks import edges, feeds, neighbours, tags
from kithly.upkeep.checks.check import Check

ALL: list[Check[Any]] = [
    edges.CHECK,
    neighbours.CHECK,
    feeds.OUTBOXES,
    feeds.TIMELINES,
    tags.CHECK,
]

REPAIRED: list[type[Item]] = [
    *(model for check in ALL for model in check.covers),
    *(model for model in schema.models() if issubclass(model, Counted)),
    TagCount,
    Kin,
    Board,
    Recent,
]
"""All that a rebuild writes. It recounts a TagCount, has Kin found again, and deletes boards."""
