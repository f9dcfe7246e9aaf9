"""All that happened in an episode: as a digest, to compare runs, and on request as text."""

import json
import zlib


class Trace:
    def __init__(self, scheduler, verbose):
        self.digest = 0
        self._scheduler, self._verbose, self._began = scheduler, verbose, scheduler.now

    def say(self, text):
        line = f"{(self._scheduler.now - self._began) / 1000:9.3f} {text}"
        self.digest = zlib.crc32(line.encode(), self.digest)
        if self._verbose:
            print(line)

    def call(self, call, proceed):
        if self._verbose:
            sent = json.dumps(call.parameters)
            print(f"{'':13} {call.function.rpartition('.')[2]} {call.operation} {sent[:900]}")
        return proceed()

    def edit(self, edit):
        shown = {name: next(iter(typed.values())) for name, typed in (edit.new or {}).items()}
        self.say(f"    now {shown}" if shown else f"    gone {edit.address}")
