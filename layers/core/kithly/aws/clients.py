"""The process's botocore session and clients. Most endpoints need neither, and import neither."""

import threading
from functools import cache
from typing import Any

MAX_PARALLEL_CALLS = 32

_DEFAULT = {
    "connect_timeout": 2,
    "read_timeout": 10,
    "max_pool_connections": MAX_PARALLEL_CALLS,
    "tcp_keepalive": True,
}
_OVERRIDES = {
    # Without "virtual", presigned URLs name the global endpoint, which redirects for new buckets.
    "s3": {"signature_version": "s3v4", "s3": {"addressing_style": "virtual"}},
}
_creating = threading.Lock()


@cache
def session() -> Any:
    import botocore.session

    return botocore.session.get_session()


def has_session() -> bool:
    return session.cache_info().currsize > 0


@cache
def client(service: str, endpoint_url: str | None = None) -> Any:
    with _creating:  # Clients are safe to share between threads; sessions are not.
        from botocore.config import Config

        retries = {"mode": "standard", "total_max_attempts": 3}
        config = Config(retries=retries, **_DEFAULT, **_OVERRIDES.get(service, {}))
        return session().create_client(service, endpoint_url=endpoint_url, config=config)
