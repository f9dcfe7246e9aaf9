"""The operator's side of checking, repairing, backing up and restoring."""
