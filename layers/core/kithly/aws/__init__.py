"""The way to AWS. botocore alone: importing boto3 would lengthen every cold start."""

from kithly.aws.clients import MAX_PARALLEL_CALLS, client, session
from kithly.aws.secrets import secret

__all__ = ["MAX_PARALLEL_CALLS", "client", "secret", "session"]
