"""Exports are erased with their account."""

from kithly.lifecycle.erase.stages import erasing, erasing_files
from kithly.lifecycle.export.items import Export
from kithly.lifecycle.registry import Lifecycle
from kithly.platform import bucket

LIFECYCLE = Lifecycle(account_stages=[erasing(Export), erasing_files(bucket.EXPORTS)])
