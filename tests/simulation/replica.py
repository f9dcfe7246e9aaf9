"""What an eventually consistent read may see: the table as it was up to a second ago."""

from collections import deque

from kithly_local.table.storage import address_of

MAX_LAG = 1000


class Replica:
    """Reads like a Storage. Each partition lags by an amount of its own, drawn for each call."""

    def __init__(self, storage, scheduler, chance):
        self._storage, self._scheduler, self._chance = storage, scheduler, chance
        self._edits = deque()
        self.was_stale = False

    def note(self, edits):
        now = self._scheduler.now
        self._edits.extend((now, edit) for edit in edits)
        while self._edits[0][0] < now - MAX_LAG:
            self._edits.popleft()

    def get(self, address):
        earlier = self._as_it_was(address[0], address[1], address[1])
        return earlier[address] if earlier else self._storage.get(address)

    def between(self, partition, low, high, descending):
        current = self._storage.between(partition, low, high, descending)
        if not (earlier := self._as_it_was(partition, low, high)):
            return current
        items = {address_of(item): item for item in current} | earlier
        return filter(None, (items[address] for address in sorted(items, reverse=descending)))

    def _as_it_was(self, partition, low, high):
        """The items in a range that have changed too lately to have arrived."""
        lag = self._chance.choice([MAX_LAG, self._chance.randrange(MAX_LAG)])
        earlier = {}
        for at, edit in reversed(self._edits):
            if at <= self._scheduler.now - lag:
                break
            if edit.address[0] == partition and low <= edit.address[1] <= high:
                earlier[edit.address] = edit.old
        self.was_stale |= bool(earlier)
        return earlier
