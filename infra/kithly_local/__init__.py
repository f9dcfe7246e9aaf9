"""The local runtime: the real handlers, given real events, on an emulated account."""
