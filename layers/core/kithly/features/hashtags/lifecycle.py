"""Checks of trends. Hashtags' items go with their posts."""

from kithly.features.hashtags import checks
from kithly.lifecycle.registry import Lifecycle

LIFECYCLE = Lifecycle(checks=[checks.CHECK], recounts=[checks.RECOUNT])
