"""A month's bill, at on-demand list prices in us-east-1, with no free tier or volume discount."""

from collections import Counter

from kithly.platform.metrics import Metric
from kithly.platform.runtime.worker import Worker
from kithly_cli.estimate.load import SECONDS_A_DAY
from kithly_functions import catalog

READ_UNIT, WRITE_UNIT = 0.125e-6, 0.625e-6
LEFT_OUT = "media, mail, sockets, webhooks, the event log's storage, and cold starts"

_DAYS = 30
_GB = 2**30
_STORED_GB = 0.25 + 0.20
"""With point-in-time recovery."""
_LOGGED_BYTES = 600
"""For each invocation: Lambda's own lines, the function's, and the access log's."""
_IDLE_POLLS_A_SECOND = 2 / 20
"""For each queue: two pollers, each waiting 20 s."""
_DASHBOARD, _ALARM, _METRIC = 3, 0.10, 0.30
_ALARMS_BESIDE_QUEUES = 7
"""Each queue has two more."""
_SECRETS = 0.80


def monthly(day: Counter[str]) -> dict[str, float]:
    """Dollars, by service."""
    month = Counter({unit: each * _DAYS for unit, each in day.items()})
    queues = len(catalog.of_kind(Worker))
    idle_polls = queues * _IDLE_POLLS_A_SECOND * SECONDS_A_DAY * _DAYS
    alarms = _ALARMS_BESIDE_QUEUES + 2 * queues
    watching = _DASHBOARD + alarms * _ALARM + len(Metric) * _METRIC
    return {
        "DynamoDB requests": month["read_units"] * READ_UNIT + month["write_units"] * WRITE_UNIT,
        "DynamoDB storage, after a year": 365 * day["stored_bytes"] / _GB * _STORED_GB,
        "Lambda": month["invocations"] * 0.20e-6 + month["gb_seconds"] * 0.0000133334,
        "API Gateway": month["requests"] * 1e-6,
        "Data transfer": month["answer_bytes"] / _GB * 0.09,
        "SQS": (month["queue_calls"] + idle_polls) * 0.40e-6,
        "CloudWatch": month["invocations"] * _LOGGED_BYTES / _GB * 0.50 + watching,
        "Secrets Manager": _SECRETS,
    }
