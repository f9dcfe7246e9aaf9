"""Loading what one viewer needs, and deciding what they may see."""

from kithly.reading.loader import ViewerLoader
