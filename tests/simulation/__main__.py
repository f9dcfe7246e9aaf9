"""`python -m tests.simulation`: makes the order of sets repeatable, then runs the soak."""

import os
import sys

from pynamodb.attributes import AttributeContainerMeta

if os.environ.get("PYTHONHASHSEED") != "0":
    os.execve(sys.executable, sys.orig_argv, os.environ | {"PYTHONHASHSEED": "0"})

# A key holds its model, and a class hashes by its address. No model may exist before this.
AttributeContainerMeta.__hash__ = lambda model: hash(model.__name__)

from tests.simulation.soak import main  # noqa: E402

sys.exit(main())
