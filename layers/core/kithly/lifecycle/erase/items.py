"""The item of an erasure that is under way."""

from kithly.lifecycle.places import Place, SavedPlace
from kithly.platform.store import Item
from kithly.platform.store.attributes import Integer


class Erasure(Item):
    """Keeps the sweep's place, so that repeated messages share the work and do not multiply it."""

    PARTITION, KIND = "ERASURE", "ERASURE"

    place = SavedPlace(default=Place())
    last_pass_at = Integer(null=True)
    """Set once the first pass is over."""

    @property
    def user_id(self) -> str:
        return self.key_owner
