"""Declarations of Lambda functions, and what runs around their handlers."""
