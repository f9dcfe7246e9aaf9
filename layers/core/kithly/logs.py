"""Structured logs. They carry ids and outcomes, never bodies, query strings or headers."""

from aws_lambda_powertools import Logger

logger = Logger(service="kithly")
