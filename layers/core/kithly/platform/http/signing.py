"""Keys for each purpose, all derived from the deployment's one generated secret."""

import hmac

from kithly.platform import aws

SECRET_NAME = "signing"


def key_for(purpose: str) -> bytes:
    return hmac.digest(aws.secret(SECRET_NAME).encode(), purpose.encode(), "sha256")


def digest(purpose: str, text: str) -> str:
    """Stands in for `text` in a key or an item, and cannot be guessed back without the secret."""
    return hmac.digest(key_for(purpose), text.encode(), "sha256")[:16].hex()
