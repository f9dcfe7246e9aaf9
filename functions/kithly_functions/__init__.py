"""Lambda entry points. Each module with a `handler` is one function."""
