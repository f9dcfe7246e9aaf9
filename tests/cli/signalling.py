"""`signalling.py SIGNAL MODULE:FUNCTION ARGUMENTS...` is `kithly`, signalled at that function."""

import os
import signal
import sys
from pkgutil import resolve_name

from kithly_cli.main import main

number, target = int(sys.argv.pop(1)), sys.argv.pop(1)
module, _, name = target.partition(":")
*owners, attribute = name.split(".")
owner = resolve_name(f"{module}:{'.'.join(owners)}")
original = getattr(owner, attribute)


def signal_first(*arguments, **options):
    setattr(owner, attribute, original)
    os.kill(os.getpid(), number)
    return original(*arguments, **options)


# As in a terminal, whatever the process that runs the tests ignores.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
setattr(owner, attribute, signal_first)
main()
