"""Deployed secrets, cached in each container."""

from functools import cache
from typing import Any

from aws_lambda_powertools.utilities.parameters import SecretsProvider

from kithly.platform.aws.clients import client
from kithly.settings import resource

_FOR_GOOD = 365 * 24 * 3600


def secret(name: str, max_age_seconds: int = _FOR_GOOD) -> str:
    provider = _provider(client("secretsmanager"))
    return str(provider.get(resource(f"secret-{name}"), max_age=max_age_seconds))


@cache
def _provider(secrets_manager: Any) -> SecretsProvider:
    return SecretsProvider(boto3_client=secrets_manager)


forget_all = _provider.cache_clear
