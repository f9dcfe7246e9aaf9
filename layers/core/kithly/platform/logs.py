"""Structured logs. They carry ids and outcomes, never bodies, queries or headers."""

from aws_lambda_powertools import Logger

logger = Logger(service="kithly")


def correlate(correlation_id: str) -> None:
    """Puts the id of the request or message on every further line of this invocation."""
    logger.thread_safe_append_keys(correlation_id=correlation_id)
