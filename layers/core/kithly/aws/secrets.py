"""Deployed secrets."""

from functools import lru_cache

from botocore.exceptions import ClientError, HTTPClientError

from kithly.aws.clients import client
from kithly.aws.direct import SECRETS_MANAGER
from kithly.settings import resource


@lru_cache
def secret(name: str, period: int = 0) -> str:
    """The value of the deployed secret called `name`, read once for each `period`."""
    wanted = {"SecretId": resource(f"secret-{name}")}
    try:
        found = SECRETS_MANAGER.call("GetSecretValue", wanted)
    except (ClientError, HTTPClientError):
        # A client retries, but making one would lengthen every cold start.
        found = client(SECRETS_MANAGER.name).get_secret_value(**wanted)
    return str(found["SecretString"])
