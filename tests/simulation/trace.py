"""All that happened in an episode: as a digest, to compare runs, and on request as text."""

import json
import zlib


class Trace:
    def __init__(self, scheduler, verbose):
        self.digest = 0
        self.routes = set()
        """Those that have succeeded."""
        self._scheduler, self._verbose, self._began = scheduler, verbose, scheduler.now

    def say(self, text):
        line = f"{self._time()} {text}"
        self.digest = zlib.crc32(line.encode(), self.digest)
        if self._verbose:
            print(line)

    def call(self, call):
        if self._verbose:
            function = (call.function or "operator").rpartition(".")[2]
            print(f"{self._time()}   {function} {call.operation} {json.dumps(call.parameters)}")

    def edit(self, edit):
        shown = {name: next(iter(typed.values())) for name, typed in (edit.new or {}).items()}
        self.say(f"    now {shown}" if shown else f"    gone {edit.address}")

    def _time(self):
        return f"{(self._scheduler.now - self._began) / 1000:9.3f}"
