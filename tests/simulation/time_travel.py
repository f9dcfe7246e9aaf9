"""No time travel: what a reader has seen in the home feed stays for as long as it belongs."""

from collections import defaultdict

from tests.simulation.findings import Finding


class Sightings:
    def __init__(self, history):
        self._history = history
        self._seen = defaultdict(dict)
        """For each reader and entry, when the last read that showed it began."""

    def so_far(self, reader):
        return dict(self._seen[reader])

    def check(self, read, began, earlier, entries):
        """`earlier` is what the reader had seen when this read began."""
        seen, shown = self._seen[read.actor], {entry.post for entry in entries}
        for entry, since in earlier.items():
            if entry.post in shown:
                continue
            if self._history.window(read.actor, since).must(read.belongs, entry):
                raise Finding("time travel", f"{read}: {entry} has vanished from {entries}")
            if seen.get(entry) == since:
                del seen[entry]
        seen.update(dict.fromkeys(entries, began))
