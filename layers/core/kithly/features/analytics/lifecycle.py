"""A community's totals are erased with it."""

from kithly.features.analytics.items import DailyTotals
from kithly.lifecycle.erase.stages import erasing
from kithly.lifecycle.registry import Lifecycle

LIFECYCLE = Lifecycle(community_stages=[erasing(DailyTotals)])
