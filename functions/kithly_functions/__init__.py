"""Entry points, by feature: endpoints in `api/`, and each stream route beside its job."""

import gc

# Importing makes no garbage, yet by default a tenth of a cold start goes to looking for some.
gc.set_threshold(400_000)
