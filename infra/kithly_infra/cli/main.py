"""The entry point of `kithly`."""

import pkgutil
import sys
from importlib import import_module

from kithly_infra import extras
from kithly_infra.cli import commands
from kithly_infra.cli.app import Failure, app

for module in pkgutil.iter_modules(commands.__path__):
    import_module(f"{commands.__name__}.{module.name}")


def main() -> None:
    try:
        with extras.needing("local"):
            app()
    except Failure as failure:
        sys.exit(f"kithly: {failure}")


if __name__ == "__main__":
    main()
