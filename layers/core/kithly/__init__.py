"""Kithly's domain. Ships as a Lambda layer."""
