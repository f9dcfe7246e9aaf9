"""The way to AWS."""

from kithly.platform.aws.clients import MAX_PARALLEL_CALLS, client, session
from kithly.platform.aws.secrets import secret
