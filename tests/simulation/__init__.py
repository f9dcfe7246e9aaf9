"""The whole backend under faults, against a plain model. See docs/reliability.md."""
