"""The `kithly` command."""
