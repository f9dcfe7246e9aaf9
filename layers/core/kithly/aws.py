"""The process's AWS clients. botocore alone: importing boto3 would lengthen every cold start."""

import threading
from functools import cache, lru_cache
from typing import Any

import botocore.session
from botocore.config import Config

from kithly.settings import resource

MAX_PARALLEL_CALLS = 32

_DEFAULT = Config(
    connect_timeout=2,
    read_timeout=10,
    retries={"mode": "standard", "total_max_attempts": 3},
    max_pool_connections=MAX_PARALLEL_CALLS,
    tcp_keepalive=True,
)
_OVERRIDES = {
    # Without "virtual", presigned URLs name the global endpoint, which redirects for new buckets.
    "s3": Config(signature_version="s3v4", s3={"addressing_style": "virtual"}),
}
_creating = threading.Lock()


@cache
def session() -> Any:
    return botocore.session.get_session()


@cache
def client(service: str, endpoint_url: str | None = None) -> Any:
    config = _DEFAULT.merge(_OVERRIDES.get(service, Config()))
    with _creating:  # Clients are safe to share between threads; sessions are not.
        return session().create_client(service, endpoint_url=endpoint_url, config=config)


@lru_cache
def secret(name: str, period: int = 0) -> str:
    """The value of the deployed secret called `name`, read once for each `period`."""
    found = client("secretsmanager").get_secret_value(SecretId=resource(f"secret-{name}"))
    return str(found["SecretString"])
