"""The entry point of `kithly`."""

import pkgutil
import signal
import sys
from importlib import import_module

from kithly_cli import commands
from kithly_cli.app import Failure, app
from kithly_infra import extras

for module in pkgutil.iter_modules(commands.__path__):
    import_module(f"{commands.__name__}.{module.name}")


def _unwind(number: int, _frame: object) -> None:
    """As on Ctrl-C, so that a command removes its scratch files and test accounts."""
    sys.exit(128 + number)


def main() -> None:
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) is signal.SIG_DFL:  # Under nohup, it is ignored.
            signal.signal(stop, _unwind)
    try:
        with extras.needing("local"):
            app()
    except Failure as failure:
        sys.exit(f"kithly: {failure}")


if __name__ == "__main__":
    main()
